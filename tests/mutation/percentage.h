#pragma once

#include <fmt/core.h>

namespace n2sim::strength {

// Rounded down, so that only all of them make 100.0%.
inline std::string percentage(std::size_t part, std::size_t whole) {
  const std::size_t tenths = whole == 0 ? 0 : part * 1000 / whole;
  return fmt::format("{}.{}%", tenths / 10, tenths % 10);
}

}  // namespace n2sim::strength
