// RAM as a plain value: pages come into being when first touched, and a copy holds only those.
#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "sc_model/isa/types.h"

namespace n2sim {

struct Region {
  Address base = 0;
  Word size = 0;

  constexpr bool contains(Address address) const { return address - base < size; }
  constexpr std::uint64_t end() const { return std::uint64_t{base} + size; }
};

// How a word got its value, as flags. A word with none was never loaded or written.
using Origin = std::uint8_t;
inline constexpr Origin kLoadedCode = 1;
inline constexpr Origin kLoadedData = 2;
inline constexpr Origin kWritten = 4;
inline constexpr Origin kSubroutineStart = 8;

// The bits of a word that an Avalon byteenable selects.
constexpr Word lane_mask(unsigned byteenable) {
  return ((byteenable * 0x00204081U) & 0x01010101U) * 0xff;
}

// Small enough that every RAM is a whole number of pages.
struct Page {
  static constexpr unsigned kShift = 12;
  static constexpr Word kBytes = Word{1} << kShift;
  static constexpr unsigned word_index(Address address) { return address % kBytes / 4; }

  constexpr void store(Address address, Word data, unsigned byteenable) {
    Word& word = words[word_index(address)];
    word ^= (word ^ data) & lane_mask(byteenable);
    origins[word_index(address)] |= kWritten;
  }

  std::array<Word, kBytes / 4> words{};
  std::array<Origin, kBytes / 4> origins{};
};

class Memory {
 public:
  explicit Memory(std::vector<Region> regions) : regions_(std::move(regions)) {}

  const std::vector<Region>& regions() const { return regions_; }
  bool contains(Address address, std::uint64_t size = 1) const;

  // These require contains(). A page stays where it is for as long as this value lives.
  Page& page(Address address) { return pages_[address >> Page::kShift]; }
  Origin& origin(Address address) { return page(address).origins[Page::word_index(address)]; }
  Word word(Address address) const;
  void read(Address address, std::span<std::uint8_t> bytes) const;
  void write(Address address, std::span<const std::uint8_t> bytes, Origin origin = kWritten);

  std::size_t touched_pages() const { return pages_.size(); }

 private:
  std::vector<Region> regions_;
  std::map<Word, Page> pages_;
};

}  // namespace n2sim
