#include "assembler/source/object.h"

#include <algorithm>

namespace n2sim::assembly {

Address InputSection::address_of(std::uint32_t offset) const {
  if (moved.empty()) return address + offset;
  const MovedEntry& entry =
      *std::prev(std::ranges::upper_bound(moved, offset, {}, &MovedEntry::from));
  return entry.section->address + entry.to + (offset - entry.from);
}

void store_fill(std::uint8_t* out, std::size_t size, Fill fill) {
  if (fill.width == 1 || fill.pattern == 0) {
    std::fill_n(out, size, static_cast<std::uint8_t>(fill.pattern));
    return;
  }
  for (std::size_t at = size % fill.width; at < size; at += fill.width) {
    store_little_endian(out + at, fill.pattern, fill.width);
  }
}

std::string leb128(std::int64_t value, bool is_signed) {
  std::string bytes;
  for (bool more = true; more;) {
    const auto low = static_cast<unsigned>(value & 0x7f);
    value =
        is_signed ? value >> 7 : static_cast<std::int64_t>(static_cast<std::uint64_t>(value) >> 7);
    more = value != (is_signed && (low & 0x40) != 0 ? -1 : 0);
    bytes += static_cast<char>(more ? low | 0x80 : low);
  }
  return bytes;
}

}  // namespace n2sim::assembly
