// Push buttons with edge capture, under the University Program's registers or EPFL's.
#pragma once

#include "sc_model/platform/board.h"
#include "sc_model/platform/devices/store.h"

namespace n2sim {

class Keys {
 public:
  explicit Keys(const Board& board)
      : present_(board.keys),
        edge_(board.captured_edge),
        mask_(bits_if(board.has(Device::epfl_buttons), present_)) {}  // which has no mask register

  Word read(unsigned index) const {
    switch (index) {
      case kData: return held_;
      case kMask: return mask_;
      case kEdgeCapture: return captured_;
      default: return 0;
    }
  }

  void write(unsigned index, Store store, EdgeClear rule) {
    if (index == kMask) mask_ = store.over(mask_) & present_;
    if (index != kEdgeCapture) return;
    const bool all =
        rule == EdgeClear::all || (rule == EdgeClear::ones_or_all_for_0 && store.ones() == 0);
    captured_ = all ? 0 : captured_ & ~store.ones();
  }

  // EPFL's buttons read 0 while pressed.
  Word read_epfl(unsigned index) const {
    return index == kEpflEdgeCapture ? captured_ : present_ & ~held_;
  }

  void write_epfl(unsigned index) {
    if (index == kEpflEdgeCapture) captured_ = 0;
  }

  void move(unsigned key, KeyEdge edge) {
    const Word bit = (Word{1} << key) & present_;
    const Word before = held_;
    held_ = edge == KeyEdge::press ? held_ | bit : held_ & ~bit;
    if (edge == edge_) captured_ |= held_ ^ before;
  }

  bool irq() const { return (captured_ & mask_) != 0; }
  Word armed() const { return mask_; }
  KeyEdge captured_edge() const { return edge_; }

 private:
  static constexpr unsigned kData = 0;
  static constexpr unsigned kMask = 2;
  static constexpr unsigned kEdgeCapture = 3;
  static constexpr unsigned kEpflEdgeCapture = 1;

  Word present_;
  KeyEdge edge_;
  Word mask_;
  Word held_ = 0;
  Word captured_ = 0;
};

}  // namespace n2sim
