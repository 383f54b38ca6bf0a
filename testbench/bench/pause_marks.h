// Breakpoints that cost a run nothing. The hot path already asks whether the next instruction was
// loaded as code, so a marked word denies that, and the supervisor ends the quantum before it.
#pragma once

#include "sc_model/platform/memory.h"

namespace n2sim {

inline constexpr Origin kPauseMark = 64;
inline constexpr Origin kMarkedCode = 128;  // stands in for kLoadedCode

constexpr Origin with_pause_mark(Origin origin) {
  return (origin & ~kLoadedCode) | kPauseMark | ((origin & kLoadedCode) != 0 ? kMarkedCode : 0);
}

constexpr Origin without_pause_mark(Origin origin) {
  return (origin & ~(kPauseMark | kMarkedCode)) | ((origin & kMarkedCode) != 0 ? kLoadedCode : 0);
}

}  // namespace n2sim
