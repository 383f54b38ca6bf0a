#pragma once

namespace n2sim {

struct LabOptions {};

}  // namespace n2sim
