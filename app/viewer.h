#pragma once

#include <filesystem>
#include <string>

namespace n2sim {

// Starts `program` on `file`, with no shell, and leaves it running. Gives a warning if it cannot.
std::string start_viewer(std::string program, const std::filesystem::path& file);

}  // namespace n2sim
