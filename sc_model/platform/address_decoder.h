// A board's device map as tables, so that finding a register takes no search.
#pragma once

#include <array>
#include <vector>

#include "sc_model/platform/board.h"

namespace n2sim {

class AddressDecoder {
 public:
  struct Selection {
    Device device = Device::none;
    std::uint8_t index = 0;  // of the register, in words from the device's first
    EdgeClear edge_clear = EdgeClear::all;
  };

  explicit AddressDecoder(const Board& board);

  // Null outside every block.
  const Selection* select(Address address) const {
    for (const Block& block : blocks_) {
      if (!block.region.contains(address)) continue;
      const Word word = (address - block.region.base) / 4;
      return word < block.words.size() ? &block.words[word] : &unmodelled_;
    }
    return nullptr;
  }

  // The device's interrupt line as a mask, or 0.
  Word line(Device device) const { return lines_[static_cast<std::size_t>(device)]; }

 private:
  struct Block {
    Region region;
    std::vector<Selection> words;  // up to the last device's last register
  };

  std::vector<Block> blocks_;
  std::array<Word, kDeviceCount> lines_{};
  Selection unmodelled_;
};

}  // namespace n2sim
