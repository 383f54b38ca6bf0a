#include "sc_model/platform/address_decoder.h"

#include <algorithm>

namespace n2sim {

AddressDecoder::AddressDecoder(const Board& board) {
  for (const DeviceBlock& block : board.blocks) {
    std::vector<Selection>& words = blocks_.emplace_back(Block{block.region}).words;
    for (const Placement& placed : block.devices) {
      const std::size_t first = placed.offset / 4;
      words.resize(std::max(words.size(), first + placed.registers));
      for (unsigned i = 0; i < placed.registers; ++i)
        words[first + i] = {placed.device, static_cast<std::uint8_t>(i), block.edge_clear};
      if (placed.irq) lines_[static_cast<std::size_t>(placed.device)] = Word{1} << *placed.irq;
    }
  }
}

}  // namespace n2sim
