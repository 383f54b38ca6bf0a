#include "machines/address_space.h"

#include <fmt/core.h>

#include <algorithm>

namespace n2sim::machines {
namespace {

constexpr Value kPageBytes = 0x1000;
// MIPS has only the lower 2 GiB.
constexpr Value kHighestStackEnd = 0x7fff0000;
// Room under the limit for a red zone, and unmapped room around the stack.
constexpr Value kStackMargin = 0x10000;

constexpr Value page_start(Value address) { return address & -kPageBytes; }
constexpr Value page_end(Value address) { return page_start(address + kPageBytes - 1); }

// Segments that share a page become one region, which allows what either does.
std::vector<Region> regions_for(const std::vector<Segment>& segments) {
  std::vector<Region> regions;
  for (const Segment& segment : segments) {
    if (regions.empty() || !regions.back().contains(segment.address)) {
      regions.push_back({page_start(segment.address)});
    }
    Region& region = regions.back();
    region.size = std::max(region.size, page_end(segment.address + segment.size) - region.address);
    region.permissions |= segment.permissions;
  }
  return regions;
}

Region stack_among(const std::vector<Region>& regions, Value stack_size) {
  const Value size = page_end(stack_size) + kStackMargin + kPageBytes;
  Value end = kHighestStackEnd;
  for (std::size_t i = regions.size(); i-- > 0;) {
    const Region& region = regions[i];
    if (region.address + region.size + kStackMargin + size <= end) break;
    end = std::min(end, region.address - std::min(region.address, kStackMargin));
  }
  if (end < size + kStackMargin) {
    throw InputError(
        {}, fmt::format("there is no room for a stack of {} bytes (--stack-size)", stack_size));
  }
  return {end - size, size, UC_PROT_READ | UC_PROT_WRITE};
}

}  // namespace

AddressSpace::AddressSpace(const Executable& executable, Value stack_size)
    : regions_(regions_for(executable.segments)),
      word_(executable.machine.rules.word_bytes),
      big_endian_(executable.machine.big_endian) {
  regions_.insert(regions_.begin(), stack_among(regions_, stack_size));
  for (Region& region : regions_) {
    // Unlike a vector's, these zeros take no memory until they are used.
    region.bytes.reset(static_cast<std::uint8_t*>(std::calloc(region.size + kLookAhead, 1)));
    if (!region.bytes) throw std::bad_alloc();
  }
  for (const Segment& segment : executable.segments) {
    const Region& region = *region_at(segment.address);
    std::ranges::copy(segment.bytes, region.bytes.get() + (segment.address - region.address));
  }
}

// The page of zeros above it reads as no arguments and no environment.
Value AddressSpace::stack_top() const { return stack().address + stack().size - kPageBytes; }

const Region* AddressSpace::region_at(Value address) const {
  const auto found = std::ranges::find_if(regions_, [&](auto& r) { return r.contains(address); });
  return found == regions_.end() ? nullptr : &*found;
}

bool AddressSpace::has_code_at(Value address) const {
  const Region* region = region_at(address);
  return region != nullptr && (region->permissions & UC_PROT_EXEC) != 0;
}

Bytes AddressSpace::bytes_at(Value address, Value size) const {
  const Region* region = region_at(address);
  if (region == nullptr) return {};
  const Value offset = address - region->address;
  return {region->bytes.get() + offset, std::min(size, region->size - offset)};
}

}  // namespace n2sim::machines
