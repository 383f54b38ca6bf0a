#include "assembler/formats/inference.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "assembler/formats/bytes.h"
#include "sc_model/isa/instructions.h"

namespace n2sim {
namespace {

constexpr std::string_view kExceptions = ".exceptions";

bool has_instruction_at(const Section& section, std::uint64_t address) {
  return address % 4 == 0 && address >= section.address &&
         address + 4 <= section.address + section.bytes.size();
}

// Sized symbols mark the exceptions to a section's kind: objects among code, functions among data.
void add_contents(Program& program, const Section& section) {
  const bool code =
      !section.bytes.empty() && (section.executable || has_instruction_at(section, program.entry) ||
                                 section.name == ".reset" || section.name == kExceptions);
  const Content usual = code ? Content::code : Content::data;
  const Content unusual = code ? Content::data : Content::code;
  const Symbol::Kind marker = code ? Symbol::Kind::object : Symbol::Kind::function;

  std::uint64_t done = section.address;
  const auto add_up_to = [&](std::uint64_t end, Content content) {
    if (end <= done) return;
    program.contents.push_back(
        {static_cast<Address>(done), static_cast<Word>(end - done), content});
    done = end;
  };
  auto symbol = std::ranges::lower_bound(program.symbols, section.address, {}, &Symbol::value);
  for (; symbol != program.symbols.end() && symbol->value < end_of(section); ++symbol) {
    if (symbol->kind != marker || symbol->size == 0) continue;
    add_up_to(symbol->value, usual);
    add_up_to(std::min(std::uint64_t{symbol->value} + symbol->size, end_of(section)), unusual);
  }
  add_up_to(end_of(section), usual);
}

// Calls visit(address, word) for each word of code, in order.
template <class Visit>
void for_each_instruction(const Program& program, Visit visit) {
  auto section = program.sections.begin();
  for (const ContentSpan& span : program.contents) {
    while (end_of(*section) <= span.address) ++section;
    if (span.content != Content::code || section->bytes.empty()) continue;
    for (auto at = (std::uint64_t{span.address} + 3) / 4 * 4; at + 4 <= end_of(span); at += 4) {
      Word word = 0;
      std::memcpy(&word, &section->bytes[at - section->address], sizeof word);
      visit(static_cast<Address>(at), word);
    }
  }
}

bool falls_through(Word word) {
  const Instruction& instruction = instruction_of(word);
  switch (instruction.action) {
    case Action::branch: return instruction.alu_op != AluOp::always;
    case Action::breakpoint: return kImm5.of(word) == 1;  // semihosting
    case Action::jump:
    case Action::ret:
    case Action::eret:
    case Action::bret:
    case Action::illegal: return false;
    default: return true;
  }
}

// Where an instruction leads, unless it only loops back, as a handler may do to its own start.
std::optional<Address> onward_target(Word word, Address pc) {
  const Instruction& instruction = instruction_of(word);
  if (instruction.action != Action::branch && instruction.form != Form::absolute) return {};
  const Address target =
      instruction.form == Form::absolute ? absolute_target(word, pc) : branch_target(word, pc);
  if (target <= pc && instruction.action != Action::call) return {};
  return target;
}

// Code that nothing in the program leads to must be there for the hardware to find.
std::vector<Address> find_anchors(const Program& program) {
  constexpr Word kNop = instruction_named("add")->bits;
  std::vector<Address> starts;
  std::vector<Address> targets{program.entry};
  std::uint64_t flows_to = kAddressSpaceBytes;
  std::uint64_t function_end = 0;
  auto symbol = program.symbols.begin();

  for_each_instruction(program, [&](Address pc, Word word) {
    if (word == 0) return;  // the fill of .org
    for (; symbol != program.symbols.end() && symbol->value < pc; ++symbol) {
      if (symbol->kind != Symbol::Kind::function) continue;
      function_end = std::max(function_end, std::uint64_t{symbol->value} + symbol->size);
    }
    const bool follows = flows_to == pc;
    if (!follows && pc >= function_end) starts.push_back(pc);
    // The nops of an alignment lead on only if something leads to them.
    if (falls_through(word) && (follows || word != kNop)) flows_to = pc + 4;
    if (const auto target = onward_target(word, pc)) targets.push_back(*target);
  });

  std::ranges::sort(targets);
  std::erase_if(starts, [&](Address start) { return std::ranges::binary_search(targets, start); });
  for (const Section& section : program.sections) {
    if (section.name == kExceptions) starts.push_back(section.address);
  }
  std::ranges::sort(starts);
  starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
  return starts;
}

}  // namespace

void infer_code(Program& program, const std::string& path) {
  const auto holds_entry = [&](const Section& s) { return has_instruction_at(s, program.entry); };
  if (std::ranges::none_of(program.sections, holds_entry)) {
    throw InputError(
        path, fmt::format("the file loads no instruction at its entry point, {:#010x}: define "
                          "_start, or name the entry point with the linker's -e",
                          program.entry));
  }
  for (const Section& section : program.sections) add_contents(program, section);
  program.anchors = find_anchors(program);
}

}  // namespace n2sim
