#include "sc_model/platform/memory.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace n2sim {
namespace {

static_assert(std::endian::native == std::endian::little, "pages hold Nios II words as they are");

// Calls visit(address, offset into the range, length) for each part that lies in one page.
template <class Visit>
void for_each_page(Address address, std::size_t size, Visit visit) {
  for (std::size_t done = 0; done < size;) {
    const auto at = static_cast<Address>(address + done);
    const std::size_t length = std::min<std::size_t>(size - done, Page::kBytes - at % Page::kBytes);
    visit(at, done, length);
    done += length;
  }
}

}  // namespace

bool Memory::contains(Address address, std::uint64_t size) const {
  const auto region =
      std::ranges::find_if(regions_, [&](const Region& r) { return r.contains(address); });
  if (region == regions_.end()) return false;
  const std::uint64_t here = region->end() - address;
  return size <= here || contains(static_cast<Address>(region->end()), size - here);
}

Word Memory::word(Address address) const {
  const auto found = pages_.find(address >> Page::kShift);
  return found == pages_.end() ? 0 : found->second.words[Page::word_index(address)];
}

void Memory::read(Address address, std::span<std::uint8_t> bytes) const {
  for_each_page(address, bytes.size(), [&](Address at, std::size_t offset, std::size_t length) {
    const auto found = pages_.find(at >> Page::kShift);
    if (found == pages_.end()) {
      std::memset(&bytes[offset], 0, length);
    } else {
      const auto page_bytes = std::as_bytes(std::span(found->second.words));
      std::memcpy(&bytes[offset], &page_bytes[at % Page::kBytes], length);
    }
  });
}

void Memory::write(Address address, std::span<const std::uint8_t> bytes, Origin origin) {
  for_each_page(address, bytes.size(), [&](Address at, std::size_t offset, std::size_t length) {
    Page& target = page(at);
    const auto page_bytes = std::as_writable_bytes(std::span(target.words));
    std::memcpy(&page_bytes[at % Page::kBytes], &bytes[offset], length);
    const unsigned last = Page::word_index(static_cast<Address>(at + length - 1));
    for (unsigned i = Page::word_index(at); i <= last; ++i) target.origins[i] |= origin;
  });
}

}  // namespace n2sim
