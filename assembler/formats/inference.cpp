#include "assembler/formats/inference.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <queue>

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

// Where a branch, call or jmpi leads.
std::optional<Address> target_of(Word word, Address pc) {
  const Instruction& instruction = instruction_of(word);
  if (instruction.form == Form::absolute) return absolute_target(word, pc);
  if (instruction.action == Action::branch) return branch_target(word, pc);
  return {};
}

// Finds the code that nothing in the program leads to: it must be there for the hardware to find.
class AnchorFinder {
 public:
  explicit AnchorFinder(const Program& program)
      : program_(program), next_symbol_(program.symbols.begin()) {}

  std::vector<Address> find() {
    for_each_instruction(program_, [this](Address pc, Word word) { visit(pc, word); });
    starts_.erase(program_.entry);
    for (const Section& section : program_.sections) {
      if (section.name == kExceptions) starts_.emplace(section.address, kNowhere);
    }
    std::vector<Address> anchors;
    anchors.reserve(starts_.size());
    for (const auto& [start, entered_at] : starts_) anchors.push_back(start);
    return anchors;
  }

 private:
  static constexpr std::uint64_t kNowhere = kAddressSpaceBytes;
  static constexpr Word kNop = instruction_named("add")->bits;

  void visit(Address pc, Word word) {
    if (word == 0) return;  // the fill of .org
    while (ahead_.top() < pc) ahead_.pop();
    const bool follows = flows_to_ == pc;
    if (!follows && ahead_.top() != pc && !is_inside_function(pc)) starts_[pc] = ahead_.top();
    // The nops of an alignment lead on only if something leads to them.
    if (falls_through(word) && (follows || word != kNop || ahead_.top() == pc)) flows_to_ = pc + 4;

    const std::optional<Address> target = target_of(word, pc);
    if (!target) return;
    if (*target > pc) return ahead_.push(*target);
    // A handler may loop back to its own start. Any other loop is entered from the code before.
    const auto start = starts_.find(*target);
    const bool calls = instruction_of(word).action == Action::call;
    if (start != starts_.end() && (calls || start->second <= pc)) starts_.erase(start);
  }

  bool is_inside_function(Address pc) {
    for (; next_symbol_ != program_.symbols.end() && next_symbol_->value < pc; ++next_symbol_) {
      if (next_symbol_->kind != Symbol::Kind::function) continue;
      function_end_ =
          std::max(function_end_, std::uint64_t{next_symbol_->value} + next_symbol_->size);
    }
    return pc < function_end_;
  }

  const Program& program_;
  std::vector<Symbol>::const_iterator next_symbol_;
  std::uint64_t function_end_ = 0;
  std::uint64_t flows_to_ = kNowhere;
  // The targets that are still to come, nearest first.
  std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> ahead_{
      {}, std::vector{kNowhere}};
  // For each start, the nearest place after it that earlier code leads to.
  std::map<Address, std::uint64_t> starts_;
};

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
  program.anchors = AnchorFinder(program).find();
}

}  // namespace n2sim
