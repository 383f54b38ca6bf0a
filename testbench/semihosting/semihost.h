// newlib's semihosting as a plain, copyable value. Files live in memory and time is simulated,
// so a guest program never reaches the host and runs repeat.
#pragma once

#include "sc_model/platform/console.h"
#include "sc_model/platform/memory.h"
#include "testbench/semihosting/guest_files.h"

namespace n2sim {

class Semihost {
 public:
  enum class Outcome {
    served,
    exited,        // `argument` is the exit code
    needs_input,   // nothing was done; ask again once the console has input or is closed
    bad_argument,  // the argument block is not in RAM
  };

  explicit Semihost(Word clock_hz) : clock_hz_(clock_hz) {}

  // `operation` and `argument` are r4 and r5 at a `break 1`.
  Outcome serve(Word operation, Word argument, Cycle now, Memory& memory, Console& console);

 private:
  Word clock_hz_;
  GuestFiles files_;
};

}  // namespace n2sim
