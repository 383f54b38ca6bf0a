#include "assembler/source/emitter.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "assembler/source/limits.h"
#include "assembler/source/operand.h"
#include "sc_model/isa/instructions.h"

namespace n2sim::assembly {
namespace {

constexpr Fill kNops{instruction_named("add")->bits, 4};

bool in_same_run(const Name& name, Position position) {
  return name.kind == Name::Kind::label && name.position.subsection == position.subsection &&
         name.position.gaps == position.gaps;
}

}  // namespace

SectionFlags default_flags(std::string_view name) {
  const auto among = [&](std::initializer_list<std::string_view> families) {
    return std::ranges::any_of(families, [&](auto family) { return in_family(name, family); });
  };
  if (among({".text", ".init", ".fini"})) return {.loaded = true, .executable = true};
  if (among({".rodata", ".rodata1", ".reset", ".exceptions"})) return {.loaded = true};
  if (among({".bss", ".sbss"})) return {.loaded = true, .writable = true, .zeros = true};
  if (among({".data", ".data1", ".sdata", ".init_array", ".fini_array", ".preinit_array"})) {
    return {.loaded = true, .writable = true};
  }
  return {.for_tools = name.starts_with(".debug") || name.starts_with(".stab") ||
                       among({".comment", ".note", ".eh_frame"})};
}

std::string image_limit_message() {
  return fmt::format("the program is larger than the limit of {} MiB", kMaxImageBytes >> 20);
}

Emitter::Emitter(NameTable& names, Reporter& reporter, std::uint64_t& total_bytes, Place start)
    : names_(names), reporter_(reporter), total_bytes_(total_bytes) {
  for (const char* name : {".text", ".data", ".bss"}) standard_section(name, start);
  switch_to(sections_.front(), 0);
  previous_ = current_;
  forget_alignment();
}

InputSection& Emitter::section(std::string_view name, SectionFlags flags, Place place) {
  if (const auto found = by_name_.find(name); found != by_name_.end()) return *found->second;
  sections_.push_back({.name = std::string(name), .flags = flags, .place = place});
  by_name_.emplace(sections_.back().name, &sections_.back());
  return sections_.back();
}

InputSection& Emitter::standard_section(std::string_view name, Place place) {
  return section(name, default_flags(name), place);
}

void Emitter::switch_to(InputSection& section, std::int64_t subsection) {
  previous_ = current_;
  current_ = &section.subsections[subsection];
  current_->section = &section;
}

bool Emitter::pop_section() {
  if (stack_.empty()) return false;
  std::tie(current_, previous_) = stack_.back();
  stack_.pop_back();
  return true;
}

void Emitter::forget_alignment() {
  believed_alignment_ = 1;
  believed_section_ = current_->section;
  label_is_fresh_ = false;
}

void Emitter::expect_statements(std::size_t count) {
  count = std::min<std::size_t>(count, 1 << 21);
  current_->bytes.reserve(8 * count);
  current_->marks.reserve(2 * count);
  current_->gaps.reserve(count);
  current_section().fixups.reserve(count);
}

void Emitter::define_label(Name& label) {
  label.kind = Name::Kind::label;
  label.position = here();
  if (!last_labels_.empty() && last_labels_.back()->position != here()) last_labels_.clear();
  last_labels_.push_back(&label);
  label_is_fresh_ = true;
}

void Emitter::mark(Mark::Kind kind, Place place) {
  if (current_section().flags.for_tools) return;
  const Position position = here();
  current_->marks.push_back({position.offset, position.gaps, kind, place});
}

void Emitter::begin_instruction(Place place) {
  if (believed_alignment_ < 4) {
    align_tracked(4, std::nullopt, true, place);
  } else {
    believed_alignment_ = 4;
  }
  label_is_fresh_ = false;
  mark(Mark::Kind::code, place);
}

void Emitter::begin_data(Place place, unsigned natural_alignment) {
  if (aligns_data_ && natural_alignment > 1) {
    const bool labelled = label_is_fresh_ && last_labels_.back()->position == here();
    align_tracked(natural_alignment, kNops, false, place);
    if (labelled) stranded_.push_back({last_labels_.back(), here()});
  }
  label_is_fresh_ = false;
  mark(Mark::Kind::data, place);
}

void Emitter::align_with_label(unsigned log2, std::optional<Fill> fill, Place place) {
  const bool move_label = fill || current_section().flags.executable;
  aligns_data_ = log2 != 0;
  if (log2 != 0) align_tracked(Word{1} << log2, fill.value_or(kNops), move_label, place);
  if (log2 != 0 || !move_label) label_is_fresh_ = false;
}

// The fill counts only in code, and only from a word boundary on.
void Emitter::align_tracked(Word boundary, std::optional<Fill> fill, bool move_label, Place place) {
  const bool tracked = believed_section_ == current_->section;
  const bool filled = fill && current_section().flags.executable && boundary > 4;
  if (filled) align(4, {}, 0, place);
  align(boundary, filled ? *fill : Fill{}, 0, place);
  if (!tracked) return;
  believed_alignment_ = boundary;
  if (move_label && label_is_fresh_) move_last_labels();
}

// GNU as looks for the labels in its symbol table, from the newest entry back, and gives up at
// the first entry from elsewhere. Temporary labels are not in that table.
void Emitter::move_last_labels() {
  const Name* newest = nullptr;
  for (const Name* label : last_labels_) {
    if (!label->is_temporary() && (newest == nullptr || label->index > newest->index))
      newest = label;
  }
  if (newest != nullptr && newest->position.subsection->section == current_->section) {
    const Position old = newest->position;
    for (std::uint32_t index = newest->index + 1; index-- > 0;) {
      Name& name = names_.all()[index];
      if (name.is_temporary()) continue;
      if (!in_same_run(name, old)) break;
      if (name.position == old) name.position = here();
    }
  }
  for (const Name* label : last_labels_) {
    if (label->position != here() && label->position.subsection == current_) {
      stranded_.push_back({label, here()});
    }
  }
  last_labels_.clear();
  label_is_fresh_ = false;
}

void Emitter::align(Word boundary, Fill fill, std::uint32_t max_size, Place place) {
  if (boundary <= 1) return;
  current_section().alignment = std::max(current_section().alignment, boundary);
  mark(fill.pattern == kNops.pattern ? Mark::Kind::nops : Mark::Kind::padding, place);
  emit_gap({.fill = fill, .value = {.number = boundary}, .max_size = max_size, .place = place});
}

void Emitter::emit_gap(Gap gap) {
  if (gap.kind == Gap::Kind::branch) refuse_contents(gap.place);
  gap.offset = current_->size;
  current_->gaps.push_back(gap);
}

void Emitter::refuse_contents(Place place) const {
  if (!current_section().flags.zeros) return;
  throw StatementError(place, fmt::format("{} holds only zeros: put this in .data or .text",
                                          current_section().name));
}

// Null if the section keeps no bytes.
std::uint8_t* Emitter::grow(std::uint64_t count, Place place) {
  if (count > kMaxImageBytes - total_bytes_) reporter_.stop(place, image_limit_message());
  total_bytes_ += count;
  current_->size += count;
  if (!current_section().keeps_bytes()) return nullptr;
  current_->bytes.resize(current_->size);
  return current_->bytes.data() + (current_->size - count);
}

void Emitter::emit(std::string_view bytes, Place place) {
  if (bytes.find_first_not_of('\0') != std::string_view::npos) refuse_contents(place);
  if (std::uint8_t* out = grow(bytes.size(), place)) std::ranges::copy(bytes, out);
}

void Emitter::emit(Word instruction, Place place) {
  refuse_contents(place);
  if (std::uint8_t* out = grow(4, place)) store_little_endian(out, instruction, 4);
}

void Emitter::emit(Word bits, const Operand& operand, Value value) {
  if (bits != 0 || value.name != nullptr || value.number != 0) refuse_contents(operand.place);
  const Position position = here();
  std::uint8_t* out = grow(operand.bytes, operand.place);
  if (out == nullptr) return;
  store_little_endian(out, bits, operand.bytes);
  const bool needs_address =
      operand.slot == Operand::Slot::branch || operand.slot == Operand::Slot::call;
  if (value.name != nullptr || needs_address) {
    current_section().fixups.push_back({position, value, operand});
  } else {
    store_operand(out, operand, value.number, reporter_);
  }
}

void Emitter::emit_fill(std::uint64_t count, Fill fill, Place place) {
  const std::uint64_t size = std::min(count, kMaxImageBytes + 1) * fill.width;
  if (fill.pattern != 0 && current_section().flags.zeros) {
    reporter_.warning(place, fmt::format("{} holds only zeros, so the fill value is ignored",
                                         current_section().name));
  }
  if (std::uint8_t* out = grow(size, place)) store_fill(out, size, fill);
}

void Emitter::reserve_in_bss(Name& label, Word size, Word alignment, Place place) {
  push_section();
  switch_to(standard_section(".bss", place), 1);
  align(alignment, {}, 0, place);
  label.kind = Name::Kind::label;
  label.position = here();
  mark(Mark::Kind::data, place);
  grow(size, place);
  pop_section();
}

}  // namespace n2sim::assembly
