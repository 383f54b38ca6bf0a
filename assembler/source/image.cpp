#include "assembler/source/image.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "assembler/source/operand.h"
#include "assembler/source/register_names.h"
#include "assembler/source/sizing.h"
#include "sc_model/isa/instructions.h"

namespace n2sim::assembly {
namespace {

using Slot = Operand::Slot;

class Relocator {
 public:
  Relocator(const Layout& layout, Globals& globals, Workspace& workspace)
      : layout_(layout), globals_(globals), workspace_(workspace), reporter_(workspace.reporter) {}

  // `out` is the start of the section's bytes.
  void fill_in(const InputSection& section, std::uint8_t* out) {
    for (const Fixup& fixup : section.fixups) {
      store(section, out, section_offset(fixup.position), fixup.operand, fixup.value);
    }
    for (const auto& [number, subsection] : section.subsections) {
      for (const Gap& gap : subsection.gaps) {
        if (gap.kind == Gap::Kind::branch) store_branch(section, out, gap);
      }
    }
  }

 private:
  std::optional<Resolved> resolve(Value value, const Operand& operand) {
    const Resolved resolved = workspace_.evaluator.evaluate(value);
    if (resolved.problem == Resolved::Problem::none) return resolved;
    if (resolved.problem != Resolved::Problem::undefined) {
      reporter_.error(operand.place, explain(resolved));
    } else if (!workspace_.lacks_a_file || general_register(resolved.culprit->text)) {
      reporter_.error(operand.place, globals_.explain_undefined(*resolved.culprit, operand));
    }
    return std::nullopt;
  }

  void store_branch(const InputSection& section, std::uint8_t* out, const Gap& gap) {
    const Operand operand{.slot = Slot::branch,
                          .place = gap.place,
                          .mnemonic = instruction_of(gap.fill.pattern).name};
    if (gap.size == 4) {
      store_little_endian(out + gap.start, gap.fill.pattern, 4);
      store(section, out, gap.start, operand, gap.value);
    } else if (const std::optional<Resolved> target = resolve(gap.value, operand)) {
      const Word distance = static_cast<Word>(target->number) - (section.address + gap.start);
      store_far_branch(out + gap.start, gap, static_cast<SignedWord>(distance));
    }
  }

  void store(const InputSection& section, std::uint8_t* out, Word offset, const Operand& operand,
             Value value) {
    const std::optional<Resolved> resolved = resolve(value, operand);
    if (!resolved) return;
    const Address pc = section.address + offset;
    const auto address = static_cast<Address>(resolved->number);
    std::int64_t number = resolved->number;
    if (operand.slot == Slot::branch) {
      number = static_cast<SignedWord>(address - (pc + 4));
    } else if (operand.slot == Slot::call && (address ^ pc) >> 28 != 0) {
      reporter_.warning(operand.place,
                        fmt::format("{:#x} is outside the 256 MiB that {} reaches: load it with "
                                    "movia, and use callr or jmp",
                                    address, operand.mnemonic));
    } else if (operand.modifier == Operand::Modifier::gprel && !resolved->is_constant()) {
      const std::optional<Resolved> gp = resolve({&globals_.gp(layout_)}, operand);
      if (!gp) return;
      number = static_cast<SignedWord>(address - static_cast<Address>(gp->number));
    }
    store_operand(out + offset, operand, number, reporter_);
  }

  const Layout& layout_;
  Globals& globals_;
  Workspace& workspace_;
  Reporter& reporter_;
};

}  // namespace

std::vector<Section> build_image(const Layout& layout, Globals& globals, Workspace& workspace) {
  Relocator relocator(layout, globals, workspace);
  std::vector<Section> sections;
  for (const OutputSection& output : layout.sections) {
    Section section{.name = output.name, .address = output.address, .size = output.size};
    for (const InputSection* input : output.inputs) {
      section.executable |= input->flags.executable;
      section.writable |= input->flags.writable;
      if (!input->keeps_bytes() || input->size == 0) continue;
      section.bytes.resize(output.size);
      std::uint8_t* out = section.bytes.data() + (input->address - output.address);
      if (input->moved.empty()) {
        copy_contents(*input, out);
        relocator.fill_in(*input, out);
      } else {
        std::ranges::copy(input->merged, out);
      }
    }
    sections.push_back(std::move(section));
  }
  return sections;
}

}  // namespace n2sim::assembly
