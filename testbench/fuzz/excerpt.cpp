#include "testbench/fuzz/excerpt.h"

#include <algorithm>

#include "testbench/fuzz/writer.h"

namespace n2sim::fuzz {

Lines setting(const Repertoire& can, Reg reg, Word value) {
  const auto lower = static_cast<std::int16_t>(value);
  const auto upper = static_cast<SignedWord>((value - static_cast<Word>(lower)) >> 16);
  if (!can.has(op("addi")) || (upper != 0 && !can.has(op("orhi")))) return {};
  if (upper == 0) return {{encode(op("addi"), Reg::zero, reg, lower)}};
  Lines lines{{encode(op("orhi"), Reg::zero, reg, upper)}};
  if (lower != 0) lines.push_back({encode(op("addi"), reg, reg, lower)});
  return lines;
}

Lines excerpt(const Repertoire& can, std::span<const Rehearsal::Step> steps, const Sketch& whole,
              const Line& ending) {
  Lines setup{{.label = Label::start, .kind = Line::Kind::label}};
  Lines body;
  std::bitset<kRegisterCount> known = 1;
  const auto provide = [&](Reg reg, Word value) {
    if (known[number(reg)]) return;
    known[number(reg)] = true;
    std::ranges::copy(setting(can, reg, value), std::back_inserter(setup));
  };
  for (const Rehearsal::Step& step : steps) {
    const Word word = step.retired.instruction;
    const Control& control = decode(word);
    if (control.pc_source != PcSource::next || control.action == Action::breakpoint) continue;
    if (control.reads_a) provide(register_a(word), step.a);
    if (control.reads_b) provide(register_b(word), step.b);
    known[number(step.retired.rd)] = true;
    const Line& line = whole.text[step.line];
    body.push_back(line.label == Label::data && line.fixup != Fixup::distance ? line : Line{word});
  }
  setup.insert(setup.end(), body.begin(), body.end());
  setup.push_back({.label = Label::end, .kind = Line::Kind::label});
  setup.push_back(ending);
  const auto data = std::ranges::find_if(whole.text, [](const Line& line) {
    return line.kind == Line::Kind::label && line.label == Label::data;
  });
  std::copy_if(data, whole.text.end(), std::back_inserter(setup),
               [](const Line& line) { return line.fixup == Fixup::none; });
  return setup;
}

}  // namespace n2sim::fuzz
