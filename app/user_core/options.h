#pragma once

namespace n2sim {

struct UserCoreOptions {};

}  // namespace n2sim
