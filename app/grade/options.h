#pragma once

namespace n2sim {

struct GradeOptions {};

}  // namespace n2sim
