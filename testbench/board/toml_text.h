// A TOML file as people save it, made fit for toml++.
#pragma once

#include <string>
#include <string_view>

namespace n2sim {

inline constexpr std::size_t kMaxTomlBytes = std::size_t{4} << 20;
inline constexpr std::size_t kMaxDotsInTomlLine = 256;

// UTF-8 with no byte-order mark, and lines that end in LF. A byte that is not part of a UTF-8
// character is read as Latin-1. Throws InputError past the limits.
std::string as_toml_text(std::string_view bytes, const std::string& file);

}  // namespace n2sim
