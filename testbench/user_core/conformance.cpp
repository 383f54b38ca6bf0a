#include "testbench/user_core/conformance.h"

#include <fmt/core.h>

#include "assembler/source/assemble.h"
#include "testbench/bench/describe.h"
#include "testbench/user_core/checkers.h"
#include "testbench/user_core/exercises.h"

namespace n2sim::user_core {
namespace {

using Result = Conformance::Result;

class Examiner {
 public:
  Examiner(Bench& bench, const Setup& machine)
      : bench_(bench), machine_(machine), ending_at_break_(machine) {
    // A core need not have `break` for a program to end there.
    auto lenient = std::make_shared<UserCore>(*attached_to(machine));
    lenient->map.break_stops = false;
    attach(std::move(lenient), ending_at_break_);
    ending_at_break_.board = machine.board;
    take_first_steps();
  }

  Conformance examine(const Instruction& row) const {
    const UserCore& core = *attached_to(machine_);
    if (row.name == "stw" && store_fault_) return *store_fault_;
    if (!can_store_) return {.reason = "needs stw"};
    if (row.name == "addi" && !passed(addi_)) return addi_;
    if (row.name == "ldw" && !passed(load_)) return load_;
    if (!loader_) return {.reason = "needs ldw or addi"};
    const Address far_word = (machine_.board->stack_top - 4) & core.address_mask(core.data_bus());
    if (row.action != Action::breakpoint)
      return run(exercise_for(row, *loader_, far_word), ending_at_break_);
    if (core.strength != Strength::cycle &&
        (core.strength != Strength::bus || !core.map.break_stops))
      return {.reason = "a run ends there, before the core acts on it"};
    return run(exercise_for(row, *loader_), machine_);
  }

 private:
  static bool passed(const Conformance& outcome) { return outcome.result == Result::passes; }

  void take_first_steps() {
    const auto take = [&](FirstStep step) { return run(exercise_for(step), ending_at_break_); };
    if (Conformance zero = take(FirstStep::store_zero); !passed(zero)) {
      store_fault_ = std::move(zero);
      return;
    }
    const Conformance address = take(FirstStep::addi_to_address);
    addi_ = take(FirstStep::addi_to_data);
    load_ = take(FirstStep::load);
    // A result that shows rightly in one way and not in the other was itself right.
    if (address.signal == "data_writedata") {
      store_fault_ = address;
    } else if (passed(address) != passed(addi_) && !(passed(address) && passed(load_))) {
      store_fault_ = passed(address) ? addi_ : address;
    }
    can_store_ = !store_fault_ || passed(addi_);
    if (passed(load_)) {
      loader_ = Loader::ldw;
    } else if (passed(addi_)) {
      const Conformance whole =
          run(exercise_for(*instruction_named("addi"), Loader::addi), ending_at_break_);
      loader_ = passed(whole) ? Loader::addi : Loader::small_addi;
    }
  }

  Conformance run(std::string source, Setup setup) const {
    constexpr Cycle kEnough = 10'000'000;
    setup.checks = false;
    setup.program = std::make_shared<const Program>(
        assemble({{"exercise.s", source}}, {.exception_vector = setup.board->exception_vector}));
    Run run(std::move(setup));
    bench_.finish(run, kEnough);
    const Verdict& verdict = run.world.verdict;
    Conformance outcome{.result = Result::passes, .source = std::move(source)};
    if (const auto failure = dynamic_cast<const Checker&>(run.cores()).explain(run.world)) {
      outcome.result = failure->kind == Failure::Kind::hang ? Result::hangs : Result::fails;
      outcome.signal = failure->difference.signal;
      outcome.reason = failure->cause.empty() ? failure->message : failure->cause;
    } else if (const auto& divergence = verdict.divergence) {
      const Difference& first = divergence->differences.front();
      outcome.result = Result::fails;
      outcome.reason = fmt::format(
          "on `{}`, {} should be {:#x} and is {:#x}",
          describe_instruction(run.world.program(), divergence->pc, divergence->instruction),
          first.signal, first.model, first.rtl);
    } else if (verdict.status != Status::halted) {
      outcome.result = Result::untested;
      outcome.reason = verdict.findings.empty() ? "its program did not end"
                                                : verdict.findings.front().messages.front().message;
    }
    return outcome;
  }

  Bench& bench_;
  const Setup& machine_;
  Setup ending_at_break_;
  std::optional<Conformance> store_fault_;
  Conformance addi_;
  Conformance load_;
  bool can_store_ = false;
  std::optional<Loader> loader_;
};

}  // namespace

std::string_view name(Result result) {
  constexpr std::array kNames{"passes", "fails", "hangs", "untested"};
  return kNames.at(static_cast<std::size_t>(result));
}

void test_conformance(Bench& bench, const Setup& machine, const fuzz::Opcodes& wanted,
                      const std::function<bool(Conformance)>& take) {
  const Examiner examiner(bench, machine);
  for (const Instruction& row : kInstructions) {
    if (!wanted[opcode_of(row.bits)] || exercise_for(row, Loader::ldw).empty()) continue;
    Conformance outcome = examiner.examine(row);
    outcome.instruction = row.name;
    if (!take(std::move(outcome))) return;
  }
}

}  // namespace n2sim::user_core
