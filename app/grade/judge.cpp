#include "app/grade/judge.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "assembler/source/text.h"
#include "testbench/bench/describe.h"
#include "testbench/board/panel.h"

namespace n2sim::grade {
namespace {

std::string difference(std::string_view what, std::string_view expected, std::string_view actual) {
  return fmt::format("{}: expected {}, got {}\n", what, expected, actual);
}

Word read_value(const Memory& memory, Address address, unsigned width) {
  std::array<std::uint8_t, 4> bytes{};
  memory.read(address, std::span(bytes).first(width));
  return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | Word{bytes[3]} << 24;
}

void judge_registers(const Stage& stage, const Run& run, Mismatches& found) {
  const RegisterValues registers = run.registers();
  for (const auto& [reg, value] : stage.test().expect.registers) {
    const Word actual = registers.at(number(reg));
    if (actual == stage.value_of(value)) continue;
    Mismatch mismatch{
        difference(name(reg), number_text(stage.value_of(value)), number_text(actual)), reg};
    for (unsigned i = 1; stage.calls() && i < kRegisterCount; ++i) {
      // A sum of small numbers that began from a marker is still near it.
      const bool is_own = i == number(reg) && actual - stage.marker(i) + 0x10000 < 0x20000;
      if (actual != stage.marker(i) && !is_own) continue;
      mismatch.text += fmt::format(
          "note: {} held the marker {:#x} on entry: a subroutine must set what it was not given\n",
          name(static_cast<Reg>(i)), stage.marker(i));
      break;
    }
    found.push_back(mismatch);
  }
}

void judge_block(const Stage& stage, const Memory& memory, const Block& block, Mismatches& found) {
  const auto& [width, values, space, is_text] = block.contents;
  const Address base = stage.place_of(block);
  std::vector<Word> expected;
  std::vector<Word> actual;
  for (const Value& value : values) {
    actual.push_back(read_value(memory, base + width * actual.size(), width));
    expected.push_back(stage.value_of(value));
  }
  const std::size_t first = std::ranges::mismatch(expected, actual).in1 - expected.begin();
  if (first == expected.size()) return;

  const auto show = [&](const std::vector<Word>& all) {
    if (block.contents.is_text)
      return excerpt(std::string(all.begin(), all.end() - (all.back() == 0 ? 1 : 0)), first);
    if (all.size() == 1) return number_text(all[0]);
    constexpr std::size_t kReach = 4;
    const std::size_t from = first - std::min(first, kReach);
    const std::size_t to = std::min(all.size(), from + 2 * kReach);
    std::vector<SignedWord> part(all.begin() + static_cast<std::ptrdiff_t>(from),
                                 all.begin() + static_cast<std::ptrdiff_t>(to));
    return fmt::format("[{}{}{}]", from == 0 ? "" : "..., ", fmt::join(part, ", "),
                       to == all.size() ? "" : ", ...");
  };
  const std::string what = values.size() == 1
                               ? block.name
                               : fmt::format("{} (first wrong at index {})", block.name, first);
  found.push_back(
      {difference(what, show(expected), show(actual)), static_cast<Address>(base + width * first)});
}

void judge_output(const std::string& expected, const Console& console, Mismatches& found) {
  const std::string& actual = console.transcript();
  if (actual == expected && !console.transcript_cut()) return;
  const std::size_t first = std::ranges::mismatch(expected, actual).in1 - expected.begin();
  found.push_back({difference("output", excerpt(expected, first), excerpt(actual, first)),
                   Mismatch::Printed{first}});
}

void judge_panel(const Expected& expect, const Devices& devices, Mismatches& found) {
  const nlohmann::ordered_json panel = panel_json(devices);
  const auto add = [&](const std::string& key, const std::string& expected,
                       const std::string& actual) {
    if (expected == actual) return;
    found.push_back(
        {difference(key, expected, actual) +
         (panel.contains(key) ? "" : "note: the program never wrote to that device\n")});
  };
  for (auto [key, expected] : expect.lamps) {
    std::vector<Word> actual;
    if (panel.contains(key)) actual.assign(panel[key].begin(), panel[key].end());
    expected.resize(std::max(expected.size(), actual.size()));
    actual.resize(expected.size());
    add(key, fmt::format("{:#x}", fmt::join(expected, ", ")),
        fmt::format("{:#x}", fmt::join(actual, ", ")));
  }
  if (!expect.hex_text) return;
  // Seven segments draw some letters only in lower case.
  const auto shown = [](const std::string& text) {
    return '"' +
           assembly::lower_case(text.substr(std::min(text.find_first_not_of(' '), text.size()))) +
           '"';
  };
  add("hex_text", shown(*expect.hex_text), shown(panel.value("hex_text", "")));
}

void judge_calls(const Stage& stage, const Referee& referee, Mismatches& found) {
  for (const auto& [name, expected] : stage.test().expect.calls) {
    const auto [end, actual, repeats] = referee.entries(stage.address_of(name));
    if (actual == expected || actual + repeats == expected) continue;
    Mismatch mismatch{
        difference("calls of " + name, std::to_string(expected), std::to_string(actual))};
    if (std::ranges::count(stage.program().symbols, name, &Symbol::name) > 1) {
      mismatch.text += fmt::format("note: your own {} hides the lab's: take it out\n", name);
    }
    found.push_back(mismatch);
  }
}

}  // namespace

std::string excerpt(std::string_view text, std::size_t focus) {
  constexpr std::size_t kReach = 30;
  const std::size_t from = focus - std::min(focus, kReach);
  std::string shown;
  for (const char c : text.substr(from, 2 * kReach)) {
    const auto code = static_cast<std::uint8_t>(c);
    if (const std::size_t i = std::string_view("\n\r\t\"\\").find(c); i != std::string::npos) {
      shown += {'\\', "nrt\"\\"[i]};
    } else {
      shown += code < ' ' || code > '~' ? fmt::format("\\x{:02x}", code) : std::string(1, c);
    }
  }
  return fmt::format("{}\"{}\"{}", from == 0 ? "" : "...", shown,
                     text.size() > from + 2 * kReach ? "..." : "");
}

std::string number_text(Word value) {
  const auto number = static_cast<SignedWord>(value);
  return number > -0x1000 && number < 0x1000 ? std::to_string(number)
                                             : fmt::format("{} ({:#010x})", number, value);
}

Mismatches wrong_results(const Stage& stage, const Run& run, const Referee* referee) {
  const Expected& expect = stage.test().expect;
  Mismatches found;
  judge_registers(stage, run, found);
  for (const Block& block : expect.memory) judge_block(stage, run.world.memory, block, found);
  if (expect.output) judge_output(*expect.output, run.world.console, found);
  if (expect.hex_text || !expect.lamps.empty()) judge_panel(expect, run.world.devices, found);
  if (referee != nullptr) judge_calls(stage, *referee, found);
  return found;
}

std::string wrong_ending(const Stage& stage, const Run& run, const Referee* referee) {
  const Verdict& verdict = run.world.verdict;
  const auto at_end = [&](const std::string& message) {
    return render(message_at(stage.program(), verdict.pc, Severity::error, message));
  };
  if (verdict.status == Status::limit)
    return stage.test().run_for ? "" : at_end("the program does not end");
  if (verdict.exit_code != 0)
    return at_end(
        fmt::format("the program exits with code {}", static_cast<SignedWord>(verdict.exit_code)));
  if (verdict.ending == Ending::none) return at_end("the program stops on a fault");
  if (!stage.is_labs(stage.program().entry)) return {};

  const bool at_its_end =
      stage.calls() ? verdict.pc == stage.caller() + 4 : stage.is_labs(verdict.pc);
  if (at_its_end && (referee == nullptr || !referee->harness_waits())) return {};
  return at_end(stage.calls()
                    ? fmt::format("the run ends here, before {} has returned", stage.test().call)
                    : "the run ends here, before the lab's main program has finished");
}

Mismatches broken_convention(const Stage& stage, const Run& run) {
  const World& world = run.world;
  Mismatches found;
  calls::RegisterSet kept = 0;
  if (stage.calls() && world.looks_for(FindingKind::register_not_restored)) {
    kept = world.calls.rules().kept_by_calls | calls::only(number(Reg::gp));
  }
  if (stage.calls() && world.looks_for(FindingKind::stack_unbalanced))
    kept |= calls::only(number(Reg::sp));
  const RegisterValues before = world.start_registers();
  const RegisterValues after = run.registers();
  for (unsigned i = 1; i < kRegisterCount; ++i) {
    if (!calls::holds(kept, i) || before.at(i) == after.at(i)) continue;
    const auto reg = static_cast<Reg>(i);
    found.push_back(
        {difference(name(reg), fmt::format("{:#010x}, as it was on entry", before.at(i)),
                    fmt::format("{:#010x}", after.at(i))),
         reg});
  }
  for (const Stage::Fence& fence : stage.fences()) {
    for (Address at = fence.address; at < fence.address + fence.size; ++at) {
      if (read_value(world.memory, at, 1) == stage.junk(at)) continue;
      found.push_back(
          {fmt::format("memory {} was overwritten, at {:#010x}\n", fence.where, at), at});
      break;
    }
  }
  return found;
}

}  // namespace n2sim::grade
