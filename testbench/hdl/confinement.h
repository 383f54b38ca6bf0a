// Keeps a process to a few folders, through the kernel's Landlock.
#pragma once

#include <filesystem>
#include <vector>

namespace n2sim::hdl {

// Linux 5.13 and later can, unless it was turned off.
bool can_confine();

// From now on this process and its children can read only the system's programs and libraries and
// `readable`, and write only in `writable`. False if the kernel refused.
bool confine(const std::vector<std::filesystem::path>& readable,
             const std::vector<std::filesystem::path>& writable);

}  // namespace n2sim::hdl
