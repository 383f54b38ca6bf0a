#pragma once

namespace n2sim {

struct FuzzOptions {};

}  // namespace n2sim
