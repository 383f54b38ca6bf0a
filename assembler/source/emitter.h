// Appends to the current section of one source file, and aligns as GNU as does for Nios II.
#pragma once

#include <deque>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "assembler/source/names.h"
#include "assembler/source/reporter.h"

namespace n2sim::assembly {

// A label just before an automatic alignment that does not take it along.
struct StrandedLabel {
  const Name* label;
  Position after;
};

class Emitter {
 public:
  // `total_bytes` counts over all files, towards the limit.
  Emitter(NameTable& names, Reporter& reporter, std::uint64_t& total_bytes, Place start);

  // The flags count only the first time that a name is seen.
  InputSection& section(std::string_view name, SectionFlags flags, Place place);
  InputSection& standard_section(std::string_view name, Place place);
  InputSection& current_section() const { return *current_->section; }
  std::deque<InputSection>& sections() { return sections_; }
  const std::deque<InputSection>& sections() const { return sections_; }

  void switch_to(InputSection& section, std::int64_t subsection);
  void swap_with_previous() { std::swap(current_, previous_); }
  void push_section() { stack_.emplace_back(current_, previous_); }
  bool pop_section();
  void forget_alignment();  // GNU as does after .text, .data and .section, and after no other

  // Spares the current section the copying as it grows. Room that is not used is never touched.
  void expect_statements(std::size_t count);

  Position here() const { return current_->end(); }
  void define_label(Name& label);

  // Each statement that emits starts with one of these.
  void begin_instruction(Place place);
  void begin_data(Place place, unsigned natural_alignment = 1);
  void mark(Mark::Kind kind, Place place);

  void emit(std::string_view bytes, Place place);
  void emit(Word instruction, Place place);
  void emit(Word bits, const Operand& operand, Value value);
  void emit_fill(std::uint64_t count, Fill fill, Place place);
  void emit_gap(Gap gap);

  void align(Word boundary, Fill fill, std::uint32_t max_size, Place place);    // .balign
  void align_with_label(unsigned log2, std::optional<Fill> fill, Place place);  // .align

  void reserve_in_bss(Name& label, Word size, Word alignment, Place place);

  const std::vector<StrandedLabel>& stranded_labels() const { return stranded_; }

 private:
  std::uint8_t* grow(std::uint64_t count, Place place);
  void refuse_contents(Place place) const;
  void align_tracked(Word boundary, std::optional<Fill> fill, bool move_label, Place place);
  void move_last_labels();

  NameTable& names_;
  Reporter& reporter_;
  std::uint64_t& total_bytes_;

  std::deque<InputSection> sections_;
  std::unordered_map<std::string_view, InputSection*> by_name_;
  Subsection* current_ = nullptr;
  Subsection* previous_ = nullptr;
  std::vector<std::pair<Subsection*, Subsection*>> stack_;

  // GNU as remembers the last alignment that it made, and trusts it even after odd bytes.
  Word believed_alignment_ = 1;
  const InputSection* believed_section_ = nullptr;
  bool aligns_data_ = true;
  std::vector<const Name*> last_labels_;  // all at one position
  bool label_is_fresh_ = false;           // no instruction or datum has come since the last
  std::vector<StrandedLabel> stranded_;
};

// What a section is by its name alone.
SectionFlags default_flags(std::string_view name);

// Whether `name` is `family` or starts with it and a dot, like .text.startup.
constexpr bool in_family(std::string_view name, std::string_view family) {
  return name.starts_with(family) && (name.size() == family.size() || name[family.size()] == '.');
}

std::string image_limit_message();

}  // namespace n2sim::assembly
