// Intel's JTAG UART. The host takes each character at once, so there is always room to write.
#pragma once

#include <algorithm>

#include "sc_model/platform/devices/uart_line.h"

namespace n2sim {

class JtagUart {
 public:
  Word read(unsigned index, UartLine line) {
    if (index == kControl) {
      return kFifoDepth << 16 | bits_if(active_, kAc) | bits_if(enables_ & kWe, kWi) |
             bits_if(armed() && line.has_input(), kRi) | enables_;
    }
    if (!line.has_input()) {
      line.ask();
      return 0;
    }
    active_ = true;
    const Word character = line.take();
    const auto left = std::min<std::size_t>(line.console.available(), kFifoDepth - 1);
    return static_cast<Word>(left) << 16 | kRvalid | character;
  }

  void write(unsigned index, Store store, UartLine line) {
    if (index == kControl) {
      enables_ = store.over(enables_) & (kRe | kWe);
      if (store.ones() & kAc) active_ = false;
    } else {
      line.send(store);
      active_ = true;
    }
  }

  bool armed() const { return enables_ & kRe; }
  bool irq(bool has_input) const { return (enables_ & kWe) || (armed() && has_input); }

 private:
  static constexpr unsigned kControl = 1;
  static constexpr Word kFifoDepth = 64;
  static constexpr Word kRvalid = 1 << 15;
  enum Control : Word { kRe = 1, kWe = 2, kRi = 1 << 8, kWi = 1 << 9, kAc = 1 << 10 };

  Word enables_ = 0;
  bool active_ = false;
};

}  // namespace n2sim
