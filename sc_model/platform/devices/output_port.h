// A parallel port that drives LEDs or seven-segment displays, and can be read back.
#pragma once

#include "sc_model/platform/devices/store.h"

namespace n2sim {

class OutputPort {
 public:
  explicit OutputPort(unsigned width = 32, Word value = 0)
      : bits_(low_bits(width)), value_(value) {}

  Word read() const { return value_; }
  void write(Store store) { value_ = store.over(value_) & bits_; }

 private:
  Word bits_;
  Word value_;
};

}  // namespace n2sim
