// A PS/2 port with a keyboard on it.
#pragma once

#include <algorithm>
#include <deque>
#include <string_view>

#include "sc_model/platform/devices/store.h"

namespace n2sim {

class Ps2Port {
 public:
  Word read(unsigned index) {
    if (index == kControl) return bits_if(armed_, kRe) | bits_if(irq(), kRi);
    if (waiting_.empty()) return 0;
    const auto count = static_cast<Word>(std::min(waiting_.size(), kFifoDepth));
    const auto byte = static_cast<unsigned char>(waiting_.front());
    waiting_.pop_front();
    return count << 16 | kRvalid | byte;
  }

  void write(unsigned index, Store store) {
    if (!store.has_low_byte()) return;
    if (index == kControl) {
      armed_ = store.data & kRe;
    } else if (waiting_.size() < kFifoDepth) {
      receive(answer_to(store.data & 0xff));
    }
  }

  // What does not fit in the FIFO waits its turn.
  void receive(std::string_view bytes) {
    waiting_.insert(waiting_.end(), bytes.begin(), bytes.end());
  }

  bool armed() const { return armed_; }
  bool irq() const { return armed_ && !waiting_.empty(); }

 private:
  static constexpr unsigned kControl = 1;
  static constexpr std::size_t kFifoDepth = 256;
  static constexpr Word kRvalid = 1 << 15;
  enum Control : Word { kRe = 1, kRi = 1 << 8 };
  enum Command : Word { kEcho = 0xee, kIdentify = 0xf2, kReset = 0xff };

  // 0xfa acknowledges a command or its argument.
  static std::string_view answer_to(Word command) {
    switch (command) {
      case kEcho: return "\xee";
      case kIdentify: return "\xfa\xab\x83";
      case kReset: return "\xfa\xaa";
      default: return "\xfa";
    }
  }

  std::deque<char> waiting_;
  bool armed_ = false;
};

}  // namespace n2sim
