#pragma once

#include <cstdint>
#include <optional>

namespace n2sim {

struct GdbOptions {
  std::optional<std::uint16_t> port;  // none: the standard streams
};

}  // namespace n2sim
