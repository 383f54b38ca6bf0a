#include "app/grade/recursion.h"

#include <fmt/core.h>

#include <unordered_map>

#include "app/grade/judge.h"
#include "app/grade/lineage.h"
#include "testbench/bench/describe.h"

namespace n2sim::grade {
namespace {

// No instruction takes longer on core step.
constexpr Cycle kSlowestInstruction = 64;
constexpr std::uint64_t kLevelsToJudgeLoops = 4;

// Finds how deep the submission's recursion goes, and its outermost recursive call.
class Descent : public Observer {
 public:
  struct Call {
    Cycle cycle = 0;  // in which it is on the retirement port, and its target is fetched
    Address pc = 0;
    Address target = 0;
  };

  Descent(const Stage& stage, const calls::Monitor& monitor)
      : stage_(stage),
        monitor_(monitor),
        results_(stage.setup().result_registers.value_or(calls::only(2))) {}

  void on_cycle(const CycleView& view) override {
    const Retirement& retired = view.leader().retirement;
    if (!retired.valid || finished_) return;
    visits_[retired.pc] = {view.cycle, open_.size()};
    while (open_.size() > monitor_.depth()) leave();
    if (open_.size() < monitor_.depth()) enter({view.cycle, retired.pc, retired.next_pc});
    const bool restores = retired.load && monitor_.is_on_stack(retired.address);
    if (levels_ != 0 && !restores) written_ |= calls::only(number(retired.rd)) & results_;
    finished_ = is_deep_enough() && (levels_ == 0 || written_ == results_);
  }

  bool finished() const { return finished_; }
  bool is_deep_enough() const { return deepest_ >= stage_.test().recursion; }
  std::uint64_t deepest() const { return deepest_; }
  const Call& outermost() const { return outermost_; }
  calls::RegisterSet written() const { return written_; }  // the results that that call sets

 private:
  struct Visit {
    Cycle cycle = 0;
    std::size_t depth = 0;
  };

  // A subroutine's first call counts only once there is a second.
  static unsigned levels_added(std::uint64_t times_open) {
    return times_open == 2 ? 2 : times_open > 2 ? 1 : 0;
  }

  // A wrapper that jumps to its helper, or runs on into it, is the helper's first level.
  void credit_wrapper(Address helper) {
    const auto [cycle, depth] = visits_[helper];
    if (depth == 0 || depth > open_.size() || times_open_[helper] != 0) return;
    Call& wrapper = open_[depth - 1];
    if (cycle <= wrapper.cycle || times_open_[wrapper.target] != 1) return;
    std::swap(times_open_[wrapper.target], times_open_[helper]);
    wrapper.target = helper;
  }

  void enter(const Call& call) {
    open_.push_back(call);
    if (stage_.is_labs(call.target)) return;
    credit_wrapper(call.target);
    const unsigned added = levels_added(++times_open_[call.target]);
    if (levels_ == 0 && added != 0 && !is_deep_enough()) {
      outermost_ = call;
      written_ = 0;
    }
    levels_ += added;
    deepest_ = std::max(deepest_, levels_);
  }

  void leave() {
    const Address target = open_.back().target;
    if (!stage_.is_labs(target)) levels_ -= levels_added(times_open_[target]--);
    open_.pop_back();
  }

  const Stage& stage_;
  const calls::Monitor& monitor_;
  calls::RegisterSet results_;
  std::vector<Call> open_;
  std::unordered_map<Address, Visit> visits_;  // the last to each instruction
  std::unordered_map<Address, std::uint64_t> times_open_;
  std::uint64_t levels_ = 0;
  std::uint64_t deepest_ = 0;
  Call outermost_;
  calls::RegisterSet written_ = 0;
  bool finished_ = false;
};

void run_until(Bench& bench, Run& run, Cycle end, Observer* observer) {
  run.world.console.close_input();
  while (run.world.running() && run.world.cycle < end) {
    bench.advance(run, end, observer);
    run.world.console.take_unshown();
  }
}

// From its first recursive call on, the subroutine only returns, with `result` for a result.
bool passes_when_cut(Bench& bench, const Stage& stage, Setup setup, const Descent& descent,
                     Word result, Cycle limit) {
  setup.checks = false;
  Run run = stage.start(std::move(setup));
  std::optional<Referee> referee;
  if (Referee::is_needed(stage.test())) referee.emplace(stage, run.world);
  Referee* watcher = referee ? &*referee : nullptr;
  run_until(bench, run, descent.outermost().cycle, watcher);

  Address at = stage.scratch();
  const auto emit = [&](std::string_view name, Word fields) {
    put_word(run.world.memory, std::exchange(at, at + 4), instruction_named(name)->bits | fields,
             kLoadedCode);
  };
  for (unsigned reg = 1; reg < kRegisterCount; ++reg) {
    if (calls::holds(descent.written(), reg))
      emit("orhi", kB.with(reg) | kImm16.with(result >> 16));
  }
  emit("ret", 0);
  at = descent.outermost().target;
  emit("jmpi", kImm26.with(stage.scratch() / 4));

  bench.finish(run, limit, watcher);
  return wrong_ending(stage, run, watcher).empty() && wrong_results(stage, run, watcher).empty();
}

// Only for a case whose one result is a register, and that goes deep enough for it to be clear.
std::string result_of_a_loop(Bench& bench, const Stage& stage, const Run& passed) {
  const Expected& expect = stage.test().expect;
  const bool has_other_results = !expect.memory.empty() || expect.output || expect.hex_text ||
                                 !expect.lamps.empty() || !expect.calls.empty();
  if (stage.test().recursion < kLevelsToJudgeLoops || expect.registers.size() != 1 ||
      has_other_results)
    return {};
  Run run = stage.start(stage.setup());
  Lineage lineage(run.world.calls);
  bench.finish(run, passed.world.cycle, &lineage);
  const std::optional<Address> loop = lineage.lone_loop_behind(expect.registers.begin()->first);
  if (!loop) return {};
  return render(message_at(stage.program(), *loop, Severity::error,
                           "this loop makes the result, and the recursion only hands it on"));
}

}  // namespace

std::string false_recursion(Bench& bench, const Stage& stage, const Run& passed) {
  const std::uint64_t wanted = stage.test().recursion;
  const calls::Counts& counts = passed.world.calls.counts();
  // Core step has fetched nothing ahead when a call retires, so its code can be changed just then.
  Setup setup = stage.setup();
  setup.core = CoreKind::step;
  setup.return_predictor = false;
  setup.wait_states = {};
  const Cycle limit =
      stage.test().run_for ? 5 * *stage.test().run_for : kSlowestInstruction * passed.world.cycle;

  Run run = stage.start(setup);
  Descent descent(stage, run.world.calls);
  for (Cycle end = 0; run.world.running() && end < limit && !descent.finished();) {
    run_until(bench, run, end += 256, &descent);
  }
  if (!descent.is_deep_enough()) {
    return fmt::format("recursion: expected at least {} levels, got {}\n", wanted,
                       descent.deepest() == 0 ? "none, as no subroutine calls itself"
                                              : std::to_string(descent.deepest()));
  }
  const auto at_call = [&](const char* message) {
    return render(message_at(stage.program(), descent.outermost().pc, Severity::error, message));
  };
  if (counts.calls - counts.returns - passed.world.calls.depth() >= wanted - 1) {
    return at_call("this is a loop, not recursion: these calls do not return one by one");
  }
  // A comparison with the result may hide any one wrong value, but hardly all of these.
  for (const Word result : {0x7fff0000U, 0x80000000U, 0U}) {
    if (!passes_when_cut(bench, stage, setup, descent, result, limit))
      return result_of_a_loop(bench, stage, passed);
  }
  return at_call(
      "the results are the same without this recursive call, so it does none of the work");
}

}  // namespace n2sim::grade
