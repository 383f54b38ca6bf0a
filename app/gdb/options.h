#pragma once

namespace n2sim {

struct GdbOptions {};

}  // namespace n2sim
