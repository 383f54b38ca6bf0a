// A program's memory: its segments, in whole pages, and a stack.
#pragma once

#include <cstdlib>

#include "machines/executable.h"

namespace n2sim::machines {

inline constexpr Value kMaxStackSize = Value{1} << 30;

struct Region {
  Value address = 0;
  Value size = 0;
  std::uint32_t permissions = 0;
  // kLookAhead more than `size`, so that the last instruction can be decoded like any other.
  std::unique_ptr<std::uint8_t, decltype(&std::free)> bytes{nullptr, std::free};

  bool contains(Value place) const { return place - address < size; }
};

class AddressSpace {
 public:
  AddressSpace(const Executable& executable, Value stack_size);  // throws InputError

  const std::vector<Region>& regions() const { return regions_; }
  const Region& stack() const { return regions_.front(); }
  Value stack_top() const;
  const Region* region_at(Value address) const;
  bool has_code_at(Value address) const;

  // As many of these bytes as lie in the region of the first.
  Bytes bytes_at(Value address, Value size) const;
  // 0 where there is no memory.
  Value word_at(Value address) const { return number_in(bytes_at(address, word_), big_endian_); }

 private:
  std::vector<Region> regions_;
  unsigned word_;
  bool big_endian_;
};

}  // namespace n2sim::machines
