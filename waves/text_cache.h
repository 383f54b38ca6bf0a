// Numbers the texts of a trace, so that a cycle compares numbers and each text is made once.
#pragma once

#include <unordered_map>

#include "waves/wave_writer.h"

namespace n2sim {

class TextCache {
 public:
  explicit TextCache(Texts& texts) : texts_(texts) {}

  // The index in Texts of what `make` gives for this key.
  template <class Make>
  std::uint64_t index(std::uint64_t key, Make make) {
    Recent& recent = recent_[key * 0x9e3779b97f4a7c15 >> (64 - kRecentBits)];
    if (recent.key != key) [[unlikely]]
      recent = {key, look_up(key, make)};
    return recent.index;
  }

 private:
  static constexpr unsigned kRecentBits = 10;

  struct Recent {
    std::uint64_t key = ~std::uint64_t{0};
    std::uint64_t index = 0;
  };

  template <class Make>
  [[gnu::noinline]] std::uint64_t look_up(std::uint64_t key, Make make) {
    const auto [entry, added] = all_.try_emplace(key, texts_.size());
    if (added) texts_.emplace_back(make());
    return entry->second;
  }

  Texts& texts_;
  std::array<Recent, std::size_t{1} << kRecentBits> recent_{};
  std::unordered_map<std::uint64_t, std::uint64_t> all_;
};

}  // namespace n2sim
