// The DMA controller of the pixel buffer or the character buffer. The buffers are plain RAM.
#pragma once

#include <optional>
#include <utility>

#include "sc_model/platform/board.h"
#include "sc_model/platform/devices/store.h"

namespace n2sim {

class VideoController {
 public:
  VideoController(const FrameFormat& format, Word clock_hz)
      : front_(format), back_(format.base), frame_cycles_(clock_hz / kFramesPerSecond) {}

  Word read(unsigned index) const {
    switch (index) {
      case kFront: return front_.base;
      case kBack: return back_;
      case kResolution: return front_.height << 16 | front_.width;
      default:
        return front_.y_bits << 24 | front_.x_bits << 16 | (front_.element_bytes * 8 - 1) << 8 |
               bits_if(enabled_, kEnabled) | bits_if(swap_at_ != kNever, kSwapping);
    }
  }

  void write(unsigned index, Store store, Cycle now) {
    if (index == kFront) swap_at_ = (now / frame_cycles_ + 1) * frame_cycles_;
    if (index == kBack) back_ = store.over(back_);
    if (index == kStatus && store.has_low_byte()) enabled_ = store.data & kEnabled;
  }

  void catch_up(Cycle now) {
    if (now < swap_at_) return;
    std::swap(front_.base, back_);
    swap_at_ = kNever;
  }

  Cycle next_swap() const { return swap_at_; }
  std::optional<FrameFormat> shown() const {
    return enabled_ && front_.width != 0 ? std::optional(front_) : std::nullopt;
  }

 private:
  enum Register : unsigned { kFront, kBack, kResolution, kStatus };
  enum Status : Word { kSwapping = 1, kEnabled = 4 };
  static constexpr Word kFramesPerSecond = 60;

  FrameFormat front_;
  Address back_;
  Cycle frame_cycles_;
  Cycle swap_at_ = kNever;
  bool enabled_ = true;
};

}  // namespace n2sim
