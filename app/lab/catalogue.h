// The labs that are built into n2sim, and how they get onto a disk.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace n2sim::labs {

using Path = std::filesystem::path;

std::vector<std::string> names();
// "2-nesting" is also "2" and "nesting".
std::optional<std::string> find(std::string_view name);

// Writes the lab as labs/ has it, less its solution, and gives the path of its lab file.
Path unpack(const std::string& lab, const Path& folder);

// The lab that was started in the folder, if any.
std::optional<std::string> started_in(const Path& folder);

// Writes the handout and the starter, and gives the files that it made. In a folder where this lab
// was started before, those are only the missing ones. In any other, a file that is in the way is
// an InputError. No file is ever replaced, and a failure leaves none behind.
std::vector<Path> hand_out(const std::string& lab, const Path& folder);

}  // namespace n2sim::labs
