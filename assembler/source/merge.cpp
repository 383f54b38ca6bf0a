#include "assembler/source/merge.h"

#include <algorithm>
#include <bit>
#include <deque>
#include <map>
#include <ranges>
#include <tuple>
#include <unordered_map>

#include "assembler/source/sizing.h"

namespace n2sim::assembly {
namespace {

bool can_merge(const InputSection& section) {
  const SectionFlags& flags = section.flags;
  const Word entry = flags.entry_size;
  if (!flags.merge || !section.keeps_bytes() || flags.executable || !section.fixups.empty())
    return false;
  for (const auto& [number, subsection] : section.subsections) {
    if (std::ranges::count(subsection.gaps, Gap::Kind::branch, &Gap::kind) != 0) return false;
  }
  if (entry == 0 || section.size == 0 || section.size % entry != 0) return false;
  if (entry < section.alignment) return flags.strings && std::has_single_bit(entry);
  return entry % section.alignment == 0;
}

// Merges sections with the same flags, entry size and alignment.
class Pool {
 public:
  explicit Pool(std::vector<InputSection*> sections)
      : sections_(std::move(sections)),
        unit_(sections_.front()->flags.entry_size),
        alignment_(sections_.front()->alignment),
        strings_(sections_.front()->flags.strings) {}

  void merge() {
    const bool all_padded = std::ranges::all_of(
        sections_, [&](const InputSection* section) { return section->size % alignment_ == 0; });
    for (InputSection* section : sections_) split(*section);
    if (strings_) share_tails();
    for (Entry& entry : entries_) {
      if (entry.host != nullptr) continue;
      std::string& bytes = entry.section->merged;
      entry.offset = align_up(bytes.size(), entry.alignment);
      bytes.resize(entry.offset);
      bytes += entry.bytes;
    }
    std::string& last = entries_.back().section->merged;
    if (all_padded) last.resize(align_up(last.size(), alignment_));
    for (const Use& use : uses_) use.section->moved.push_back(destination(use));
    for (InputSection* section : sections_) section->size = section->merged.size();
  }

 private:
  struct Entry {
    std::string_view bytes;
    Word alignment;
    InputSection* section;        // the first to hold it
    const Entry* host = nullptr;  // another entry that ends in the same bytes, and stands for it
    Word offset = 0;
  };

  struct Use {
    InputSection* section;
    Word offset;
    const Entry* entry;
    Word skip = 0;
  };

  static MovedEntry destination(Use use) {
    const Entry* entry = use.entry;
    for (; entry->host != nullptr; entry = entry->host) {
      use.skip += entry->host->bytes.size() - entry->bytes.size();
    }
    return {use.offset, entry->section, entry->offset + use.skip};
  }

  // A copy with a stricter alignment supersedes the earlier one.
  const Entry* add(std::string_view bytes, Word alignment, InputSection& section) {
    Entry*& known = by_bytes_[bytes];
    if (known != nullptr && known->alignment >= alignment) return known;
    entries_.push_back({bytes, alignment, &section});
    if (known != nullptr) known->host = &entries_.back();
    return known = &entries_.back();
  }

  void split(InputSection& section) {
    std::string& copy = contents_.emplace_back(section.size + unit_, '\0');
    copy_contents(section, reinterpret_cast<std::uint8_t*>(copy.data()));
    const std::string_view bytes = copy;
    const auto is_zero = [&](Word at) {
      return bytes.substr(at, unit_).find_first_not_of('\0') == std::string_view::npos;
    };
    for (Word at = 0; at < section.size;) {
      Word end = at;
      while (strings_ && !is_zero(end)) end += unit_;
      end += unit_;
      const Word natural = at == 0 ? alignment_ : std::min(at & -at, alignment_);
      const Entry* entry = add(bytes.substr(at, end - at), strings_ ? natural : 1, section);
      uses_.push_back({&section, at, entry});
      // Further zeros are padding, unless they are aligned and so may be an empty string.
      for (at = end; strings_ && at < section.size && is_zero(at); at += unit_) {
        if (at % alignment_ == 0) {
          uses_.push_back({&section, at, add(bytes.substr(at, unit_), alignment_, section)});
        } else {
          uses_.push_back({&section, at, entry, static_cast<Word>(entry->bytes.size()) - unit_});
        }
      }
    }
  }

  // Sorted by their reversed bytes, a string comes just before those that it ends.
  void share_tails() {
    std::vector<Entry*> sorted;
    for (Entry& entry : entries_) {
      if (entry.host == nullptr) sorted.push_back(&entry);
    }
    const Word first = sorted.front()->alignment;
    const bool uniform =
        std::ranges::all_of(sorted, [&](auto* e) { return e->alignment == first; });
    const Word modulus = uniform && first > unit_ ? first : 1;
    std::ranges::sort(sorted, [&](const Entry* a, const Entry* b) {
      const auto phase = [&](const Entry* entry) {
        return (entry->bytes.size() - unit_) % modulus;
      };
      if (phase(a) != phase(b)) return phase(a) < phase(b);
      return std::ranges::lexicographical_compare(
          std::views::reverse(a->bytes), std::views::reverse(b->bytes), std::char_traits<char>::lt);
    });
    const Entry* host = sorted.back();
    for (std::size_t i = sorted.size() - 1; i-- > 0;) {
      Entry& entry = *sorted[i];
      const bool fits = host->alignment >= entry.alignment && host->bytes.ends_with(entry.bytes) &&
                        (host->bytes.size() - entry.bytes.size()) % entry.alignment == 0;
      if (fits) {
        entry.host = host;
      } else {
        host = &entry;
      }
    }
  }

  std::vector<InputSection*> sections_;
  Word unit_;
  Word alignment_;
  bool strings_;
  std::deque<std::string> contents_;
  std::deque<Entry> entries_;
  std::unordered_map<std::string_view, Entry*> by_bytes_;
  std::vector<Use> uses_;
};

}  // namespace

void merge_sections(std::span<InputSection* const> sections) {
  std::map<std::tuple<bool, Word, Word>, std::vector<InputSection*>> groups;
  // NOLINTNEXTLINE(misc-const-correctness): the groups change them
  for (InputSection* section : sections) {
    if (!can_merge(*section)) continue;
    groups[{section->flags.strings, section->flags.entry_size, section->alignment}].push_back(
        section);
  }
  for (auto& [key, group] : groups) Pool(std::move(group)).merge();
}

}  // namespace n2sim::assembly
