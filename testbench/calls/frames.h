// What the call monitor remembers of registers and of open calls.
#pragma once

#include "testbench/calls/machine.h"

namespace n2sim::calls {

struct RegisterState {
  Value value = 0;
  Value writer = kNowhere;  // the instruction that last wrote it
  Value loader = kNowhere;  // the one that last loaded it,
  Value loaded_from = 0;    // and from where

  bool was_loaded() const { return loader == writer && writer != kNowhere; }
};

struct Frame {
  // A frame with none of these can return by the fast path.
  enum Flag : std::uint32_t {
    kEntryCode = 1,
    kHandler = 2,
    kGap = 4,        // stands for all the frames that were forgotten to bound memory
    kStackSet = 8,   // it gave the stack pointer a value that came from elsewhere
    kDoubtful = 16,  // it was open when stacks were switched, so it may be another task's
    kExcused = 32,   // a fault that has been reported may have upset its stack
  };

  Value called = 0;  // where the call went
  Value entry = 0;   // where the latest tail call went, or else the same
  Value call_pc = kNowhere;
  Value return_address = 0;
  Value entry_sp = 0;
  Value overwriting_call = kNowhere;  // its latest call made while the link held return_address
  Value inner_return = kNowhere;      // the return address of its latest call
  Value leaking_jump = kNowhere;      // its first tail call since it last had no stack allocated
  std::uint32_t first_slot = 0;
  std::uint32_t first_change = 0;
  RegisterSet unwritten = 0;  // of the registers that it must keep
  RegisterSet unsaved = 0;    // of those, and the link register
  std::uint32_t flags = 0;

  bool is(std::uint32_t any_of) const { return (flags & any_of) != 0; }
};

// A word of stack in which a frame keeps what a register held on entry.
struct Slot {
  Value address = 0;
  Value value = 0;
  Value saver = 0;
  Value overwriter = kNowhere;
  std::uint32_t owner = 0;  // an index of a frame
  std::uint8_t reg = 0;
  bool live = true;  // neither popped nor overwritten
  bool overwritten_by_callee = false;
};

// A frame's first write to a register that it must keep.
struct Change {
  Value before = 0;
  Value pc = 0;
  Register reg = 0;
};

}  // namespace n2sim::calls
