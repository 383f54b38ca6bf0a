// Counts calls, their depth and the stack that they use. It knows no instruction set.
#pragma once

#include <algorithm>
#include <cstdint>

namespace n2sim {

struct CallCounts {
  std::uint64_t calls = 0;
  std::uint64_t returns = 0;
  std::uint64_t tail_calls = 0;
  std::uint64_t max_depth = 0;        // of open calls
  std::uint64_t max_stack_bytes = 0;  // below sp as it was at the outermost open call
};

class CallCounter {
 public:
  explicit CallCounter(std::uint64_t sp) : sp_(sp) {}

  void call() {
    if (depth_ == 0) base_ = sp_;
    ++counts_.calls;
    counts_.max_depth = std::max(counts_.max_depth, ++depth_);
  }

  void return_from_call() {
    if (depth_ == 0) return;
    --depth_;
    ++counts_.returns;
  }

  void jump_to_subroutine() { counts_.tail_calls += depth_ != 0; }

  void move_stack(std::uint64_t sp) {
    sp_ = sp;
    if (depth_ != 0 && sp < base_) {
      counts_.max_stack_bytes = std::max(counts_.max_stack_bytes, base_ - sp);
    }
  }

  const CallCounts& counts() const { return counts_; }

 private:
  CallCounts counts_;
  std::uint64_t depth_ = 0;
  std::uint64_t sp_;
  std::uint64_t base_ = 0;
};

}  // namespace n2sim
