#include "testbench/fuzz/plan.h"

#include <fmt/core.h>

#include <algorithm>

#include "sc_model/common/byte_lanes.h"

namespace n2sim::fuzz {
namespace {

template <class Enum>
using Names = std::array<std::string_view, kCountOf<Enum>>;

constexpr Names<Unit> kUnitNames{"alu", "shift", "multiply", "divide", "load", "link", "rdctl"};
constexpr Names<Use> kUseNames{
    "alu-a",      "alu-b",    "shift-a",  "shift-b",  "multiply-a",   "multiply-b",
    "divide-a",   "divide-b", "branch-a", "branch-b", "load-address", "store-address",
    "store-data", "jmp",      "callr",    "ret",      "wrctl",        "cache-address"};
constexpr Names<Hazard> kHazardNames{
    "stall-late-result", "stall-bus-wait",      "stall-divide",        "stall-cache",
    "flush-direct-jump", "flush-register-jump", "flush-misprediction", "flush-cache",
    "flush-serialize",   "flush-exception",     "interrupted",         "interrupt-at-target",
    "wait-at-target",    "shadow-stack"};
constexpr std::array<std::string_view, 4> kCornerNames{"0", "-1", "min", "max"};

// Why a bin cannot be reached: the first of its conditions that does not hold.
struct Needs {
  std::string_view unmet;

  Needs operator&(const Needs& other) const { return unmet.empty() ? other : *this; }
};

Needs need(bool holds, std::string_view otherwise) { return {holds ? "" : otherwise}; }

class Planner {
 public:
  Planner(const Repertoire& can, CoreKind core) : can_(can), core_(core) {}

  std::vector<Bin> plan() && {
    for (const Instruction& row : kInstructions) instruction(row);
    dependences();
    for (const Word bits : {op("call"), op("callr"), op("ret")}) transfer(bits);
    exceptions();
    for (unsigned line = 0; line < 32; ++line) {
      add(kLineBins.at(line), fmt::format("interrupt-line/{}", line), interrupts());
    }
    patterns();
    corners();
    return std::move(bins_);
  }

 private:
  void add(std::size_t index, std::string name, Needs needs) {
    bins_.push_back({index, std::move(name), std::string(needs.unmet)});
  }

  template <class Test>
  Needs any(Test test) const {
    const auto fits = [&](const Instruction& row) { return can_.has(row.bits) && test(row.bits); };
    return need(std::ranges::any_of(kInstructions, fits), "needs an instruction that is left out");
  }
  Needs has(Word bits) const {
    return any([&](Word other) { return other == bits; });
  }
  Needs does(Action action) const {
    return any([&](Word bits) { return decode(bits).action == action; });
  }
  Needs completes(Unit unit) const {
    return any([&](Word bits) { return unit_of(decode(bits)) == unit; }) &
           need(!can_.economy || (unit != Unit::multiply && unit != Unit::divide),
                "core e has no multiplier and no divider") &
           (unit == Unit::rdctl ? control_registers() : Needs{});
  }
  Needs control_registers() const {
    return need(can_.uses_control_registers, "control registers are not tested on this core");
  }
  Needs traps() const { return need(can_.recipe.exceptions, "exceptions are not tested"); }
  Needs interrupts() const { return need(can_.recipe.interrupts, "interrupts are not tested"); }
  Needs waits() const { return need(can_.recipe.wait_states, "wait states are not tested"); }
  Needs pipeline() const { return need(core_ == CoreKind::f, "only core f has a pipeline"); }
  Needs alignment() const { return traps() & need(!can_.economy, "core e checks no alignment"); }
  Needs shadow_stack() const { return traps() & control_registers(); }

  void instruction(const Instruction& row) {
    const Opcode opcode = opcode_of(row.bits);
    const Control& control = decode(row.bits);
    Needs runs = has(row.bits);
    if (std::ranges::count(can_.trapping, row.bits) != 0 || row.action == Action::breakpoint ||
        row.action == Action::eret) {
      runs = runs & traps();
    }
    if (row.action == Action::rdctl || row.action == Action::wrctl || row.action == Action::bret ||
        row.action == Action::unimplemented) {
      runs = runs & control_registers();
    }
    add(kInstructionBins.at(opcode, 0), fmt::format("instruction/{}", row.name), runs);
    const bool shielded = row.action == Action::eret || row.action == Action::bret;
    add(kInstructionBins.at(opcode, 1), fmt::format("interrupted/{}", row.name),
        runs & interrupts() &
            need(!shielded, "an interrupt would overwrite what it returns with, so they are off"));
    if (row.form == Form::a_b_branch) {
      add(kInstructionBins.at(opcode, 2), fmt::format("branch/{}/taken", row.name), runs);
      add(kInstructionBins.at(opcode, 3), fmt::format("branch/{}/not-taken", row.name), runs);
    }
    for (unsigned lane = 0; control.accesses_memory() && lane < 4; lane += size_of(row.access)) {
      const std::string name = fmt::format("access/{}/byte-{}", row.name, lane);
      add(kAccessBins.at(opcode, lane, 0), name, runs);
      add(kAccessBins.at(opcode, lane, 1), name + "/waited", runs & waits());
    }
  }

  void dependences() {
    for (std::size_t from = 0; from < kUnitCount; ++from) {
      for (std::size_t to = 0; to < kCountOf<Use>; ++to) {
        const auto use = static_cast<Use>(to);
        Needs needs = completes(static_cast<Unit>(from)) & any([&](Word bits) {
                        return use_of_a(bits) == use || use_of_b(bits) == use;
                      });
        if (to / 2 < kComputingUnits) needs = needs & completes(static_cast<Unit>(to / 2));
        if (use == Use::wrctl) needs = needs & control_registers();
        if (static_cast<Unit>(from) == Unit::link && (use == Use::jmp || use == Use::callr)) {
          needs = needs & control_registers();
        }
        for (std::size_t distance = 1; distance <= kMaxDistance; ++distance) {
          add(kDependenceBins.at(from, to, distance - 1),
              fmt::format("dependence/{}/{}/{}", kUnitNames.at(from), kUseNames.at(to), distance),
              needs);
        }
      }
    }
  }

  void transfer(Word bits) {
    const std::array<Needs, kCountOf<Hazard>> needs{
        pipeline() & (completes(Unit::load).unmet.empty() ? Needs{} : completes(Unit::shift)),
        waits() & does(Action::store),
        completes(Unit::divide),
        pipeline() & does(Action::data_cache),
        pipeline(),
        pipeline(),
        pipeline() & any([](Word other) { return use_of_b(other) == Use::branch_b; }),
        pipeline() & does(Action::instruction_cache),
        pipeline() & does(Action::flush_pipeline),
        pipeline() & traps(),
        interrupts(),
        interrupts(),
        waits(),
        shadow_stack()};
    for (std::size_t i = 0; i < needs.size(); ++i) {
      add(kTransferBins.at(transfer_of(bits), i),
          fmt::format("{}/{}", instruction_of(bits).name, kHazardNames.at(i)),
          has(bits) & has(op("ret")) & needs.at(i));
    }
  }

  void exceptions() {
    const auto bin = [&](Raised raised, std::string_view name, Needs needs) {
      add(kExceptionBins.at(raised), fmt::format("exception/{}", name), traps() & needs);
    };
    using enum Raised;
    bin(trap, "trap", has(op("trap")));
    bin(breakpoint, "break", has(op("break")));
    bin(unimplemented, "unimplemented", has(op("custom")) & control_registers());
    bin(illegal, "illegal", does(Action::illegal));
    bin(misaligned_load, "misaligned-load", alignment() & has(op("ldw")));
    bin(misaligned_store, "misaligned-store", alignment() & has(op("stw")));
    bin(misaligned_branch, "misaligned-branch", alignment() & control_registers() & has(op("beq")));
    bin(misaligned_jmp, "misaligned-jmp", alignment() & has(op("jmp")));
    bin(misaligned_callr, "misaligned-callr", alignment() & has(op("callr")));
    bin(misaligned_ret, "misaligned-ret", alignment() & has(op("ret")));
    bin(misaligned_eret, "misaligned-eret", alignment() & control_registers() & has(op("wrctl")));
    bin(misaligned_bret, "misaligned-bret", alignment() & control_registers() & has(op("bret")));
    bin(division_by_zero, "division-by-zero", completes(Unit::divide));
    bin(division_overflow, "division-overflow", completes(Unit::divide) & has(op("div")));
    bin(shadow_stack_mismatch, "shadow-stack-mismatch", shadow_stack() & has(op("ret")));
    bin(shadow_stack_overflow, "shadow-stack-overflow",
        shadow_stack() & has(op("call")) &
            need(can_.has_deep_stack, "the stack has no room for so many calls"));
  }

  void patterns() {
    const Needs calls = does(Action::call) & has(op("ret"));
    const Needs nests = calls & has(op("addi")) & has(op("stw")) & has(op("ldw"));
    const Needs recurses = nests & need(can_.counts, "needs an instruction that is left out");
    const auto bin = [&](Pattern pattern, std::string_view name, Needs needs) {
      add(kPatternBins.at(pattern), fmt::format("calls/{}", name), needs);
    };
    using enum Pattern;
    bin(depth_2, "depth-2", nests);
    bin(depth_4, "depth-4", nests);
    bin(depth_8, "depth-8", recurses);
    bin(depth_16, "depth-16", recurses);
    bin(recursion, "recursion", recurses);
    bin(direct_tail_call, "direct-tail-call",
        calls & any([](Word bits) { return bits == op("br") || bits == op("jmpi"); }));
    bin(indirect_tail_call, "indirect-tail-call", calls & has(op("jmp")));
    bin(return_guessed, "return-guessed", calls & pipeline());
    bin(return_misguessed, "return-misguessed", nests & pipeline());
  }

  void corners() {
    for (std::size_t unit = 0; unit < kComputingUnits; ++unit) {
      const Needs needs =
          completes(static_cast<Unit>(unit)) &
          any([&](Word bits) { return use_of_b(bits) == static_cast<Use>(2 * unit + 1); }) &
          has(op("orhi"));
      for (std::size_t a = 0; a < kCornerNames.size(); ++a) {
        for (std::size_t b = 0; b < kCornerNames.size(); ++b) {
          const bool may_trap = static_cast<Unit>(unit) == Unit::divide && b != 3;
          add(kCornerBins.at(unit, a, b),
              fmt::format("operands/{}/{}/{}", kUnitNames.at(unit), kCornerNames.at(a),
                          kCornerNames.at(b)),
              may_trap ? needs & traps() : needs);
        }
      }
    }
  }

  const Repertoire& can_;
  CoreKind core_;
  std::vector<Bin> bins_;
};

}  // namespace

std::vector<Bin> coverage_plan(const Repertoire& can, CoreKind core) {
  return Planner(can, core).plan();
}

}  // namespace n2sim::fuzz
