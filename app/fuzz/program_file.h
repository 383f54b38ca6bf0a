// A random program as a source file, which opens with the command that runs it as fuzz did.
#pragma once

#include "app/fuzz/campaign.h"

namespace n2sim::fuzz {

std::string file_name(const Campaign& campaign, std::uint64_t program);

// From "n2sim" on.
std::vector<std::string> repeat_words(const Campaign& campaign, const Setup& setup,
                                      const std::filesystem::path& source);
std::string shell_command(const std::vector<std::string>& words);

void write_program(const Campaign& campaign, const Trial& trial, const std::filesystem::path& path);

}  // namespace n2sim::fuzz
