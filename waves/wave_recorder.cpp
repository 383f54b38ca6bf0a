#include "waves/wave_recorder.h"

#include "testbench/bench/describe.h"
#include "testbench/bench/recording.h"
#include "testbench/user_core/checkers.h"
#include "waves/lanes.h"
#include "waves/plain_text.h"
#include "waves/rtl_internals.h"
#include "waves/text_cache.h"

namespace n2sim {
namespace {

constexpr unsigned kText = WaveVariable::kText;
constexpr unsigned kCycleBits = 48;  // weeks of simulation

// Each cycle gives the same variables in the same order to one of these two. The first cycle
// declares them, so there is no second list to keep in step.
struct Declarer {
  std::vector<WaveVariable>& variables;
  std::vector<std::uint64_t>& values;
  std::string current_scope;

  void scope(std::string_view name) { current_scope = name; }
  void set(std::string_view name, unsigned width, std::uint64_t value) {
    variables.push_back({current_scope, std::string(name), width});
    values.push_back(value);
  }
};

struct ChangeFinder {
  std::uint64_t* values;
  WaveChange* end;
  std::uint32_t next = 0;

  void scope(std::string_view /*name*/) {}
  [[gnu::always_inline]] void set(std::string_view /*name*/, unsigned /*width*/,
                                  std::uint64_t value) {
    if (values[next] != value) [[unlikely]]
      *end++ = {next, values[next] = value};
    ++next;
  }
};

class Sampler final : public WaveRecorder {
 public:
  Sampler(WaveRequest request, WaveWriter& writer)
      : request_(std::move(request)), writer_(writer) {}

  void on_replay(const Run& run) override {
    run_ = &run;
    read_registers();
    checker_ = dynamic_cast<const user_core::Checker*>(&run.cores());
    follows_ = checker_ != nullptr && run.world.setup.sides != Sides::both;
    if (!request_.internals) return;
    internals_ = (checker_ != nullptr ? RtlInternals::of_user_core : RtlInternals::make)(run.world);
  }

  void on_cycle(const CycleView& view) override {
    if (view.cycle > request_.window.to) return;
    follow_writes(view.model, model_registers_);
    follow_writes(view.rtl, rtl_registers_);
    take(view, false);
  }

  // Lock step stops at a difference, so only here can there be one.
  void on_last_cycle(const CycleView& view) override {
    if (view.cycle > request_.window.to) return;
    read_registers();  // only the files themselves show a wrong write
    const bool differs = view.model && view.rtl &&
                         (mismatch(*view.model, *view.rtl) || model_registers_ != rtl_registers_);
    const Retirement& retired = view.leader().retirement;
    if (run_->world.verdict.status == Status::fault && retired.valid &&
        retired.cause == Cause::none && decode(retired.instruction).action == Action::ret) {
      strayed_to_ = retired.next_pc;
    }
    take(view, differs);
    if (checker_ != nullptr && checker_->failure()) {
      outliner_->add_mismatch(std::max(checker_->failure()->cycle, request_.window.from));
    }
    if (!differs) return;
    outliner_->add_mismatch(view.cycle);
    for_each_signal(*view.model, *view.rtl, [&](Signal signal, auto model, auto rtl) {
      if (signal.valid && model != rtl) differing_.emplace_back(signal.name);
    });
  }

  bool has_seen_enough() const override {
    writer_.check();
    return (request_.cut_short && request_.cut_short()) || run_->world.cycle > request_.window.to;
  }

  WaveOutline finish() override {
    if (!outliner_) throw InputError({}, "stopped before the replay had reached the window");
    WaveOutline outline = outliner_->outline();
    outline.variables = variables_;
    outline.differing = differing_;
    writer_.finish(outline.cycles.to);
    return outline;
  }

 private:
  void take(const CycleView& view, bool differs) {
    if (internals_) internals_->drive(view.inputs);
    if (view.cycle >= request_.window.from) record(view, differs);
    if (internals_) internals_->clock();
  }

  void record(const CycleView& view, bool differs) {
    if (internals_) internals_->refresh();
    if (!outliner_) [[unlikely]] {
      start(view, differs);
    } else {
      writer_.write(view.cycle, changes_in(view, differs));
    }
    outliner_->add_cycle(view.cycle);
  }

  // Not from within a cycle, when the bench is working on its own copy of the model.
  void read_registers() {
    model_registers_ = run_->cores().model_registers().value_or(RegisterValues{});
    rtl_registers_ = run_->cores().rtl_registers().value_or(RegisterValues{});
  }

  static void follow_writes(const std::optional<CoreView>& core, RegisterValues& registers) {
    if (!core || !core->retirement.valid) return;
    registers[number(core->retirement.rd)] = core->retirement.rd_value;
  }

  [[gnu::cold]] void start(const CycleView& view, bool differs) {
    outliner_.emplace(run_->world, view.cycle);
    Declarer declarer{variables_, values_};
    sample(declarer, view, differs);
    if (internals_) internals_->declare(variables_, values_);
    writer_.declare(variables_, texts_);
    for (std::uint32_t i = 1; i < values_.size(); ++i) changes_.push_back({i, values_[i]});
    writer_.write(view.cycle, changes_);
  }

  [[gnu::flatten]] std::span<const WaveChange> changes_in(const CycleView& view, bool differs) {
    ChangeFinder finder{values_.data(), changes_.data()};
    sample(finder, view, differs);
    return {changes_.data(), internals_ ? internals_->add_changes(finder.end) : finder.end};
  }

  template <class Sink>
  void sample(Sink& sink, const CycleView& view, bool differs) {
    sink.scope("bench");
    sink.set("clk", 1, 1);

    if (view.model && view.rtl) sink.set("mismatch", 1, differs);
    if (follows_) sink.set("mismatch", 1, checker_->failure().has_value());
    if (request_.lanes) {
      sink.set("cycle", kCycleBits, view.cycle);
      const calls::Monitor& calls = run_->world.calls;
      sink.set("subroutine", kText, subroutine_text(strayed_to_.value_or(calls.frame().entry)));
      sink.set("call_depth", 32, static_cast<Word>(calls.depth()));
    }
    if (follows_) return sample_expectation(sink, checker_->expectation());
    const Inputs& inputs = view.inputs;
    sink.set("irq", 32, inputs.irq);
    sink.set("instr_waitrequest", 1, inputs.instruction.waitrequest);
    sink.set("instr_readdatavalid", 1, inputs.instruction.readdatavalid);
    sink.set("instr_readdata", 32, inputs.instruction.readdata);
    sink.set("data_waitrequest", 1, inputs.data.waitrequest);
    sink.set("data_readdata", 32, inputs.data.readdata);

    if (view.model) sample_core(sink, "model", *view.model, model_registers_, inputs);
    if (view.rtl) sample_core(sink, "rtl", *view.rtl, rtl_registers_, inputs);
  }

  // What the instruction that a user's core has turned to should do.
  template <class Sink>
  void sample_expectation(Sink& sink, const Retirement& step) {
    sink.scope("expected");
    if (request_.lanes) {
      sink.set("instruction", kText, instruction_text({step.valid, step.pc, step.instruction}));
    }
    sink.set("pc", 32, step.pc);
    sink.set("next_pc", 32, step.next_pc);
    sink.set("register", 5, number(step.rd));
    sink.set("value", 32, step.rd != Reg::zero ? step.rd_value : 0);
    sink.set("address", 32, step.load || step.store ? step.address : 0);
    sink.set("store_data", 32, step.store ? step.store_data : 0);
  }

  template <class Sink>
  void sample_core(Sink& sink, std::string_view scope, const CoreView& core,
                   const RegisterValues& registers, const Inputs& inputs) {
    sink.scope(scope);
    // A payload that means nothing is shown as 0: unknowns would paint most of a lane red.
    for_each_signal(core, core, [&](Signal signal, auto value, auto /*same*/) {
      sink.set(signal.name, signal.width, signal.valid ? static_cast<Word>(value) : 0);
    });
    if (!request_.lanes) return;
    std::visit(
        [&](const auto& probe) {
          sample_lanes(sink, probe, inputs);
          sink.set("pc_source", kText, word_text(pc_source_of(probe)));
          sink.set("stack_push", 1, core.data.write && addresses_stack(probe));
          sink.set("stack_pop", 1, core.data.read && addresses_stack(probe));
        },
        core.probe);
    sink.set("link_write", 1, writes_link(core));
    sink.set("r31_ra", 32, registers[number(Reg::ra)]);
    sink.set("r27_sp", 32, registers[number(Reg::sp)]);
  }

  // In T1 the word is still on the bus, but naming it there keeps an instruction's steps together.
  template <class Sink>
  void sample_lanes(Sink& sink, const step::Datapath& dp, const Inputs& inputs) {
    const pipeline::StageProbe fetched{!inputs.instruction.waitrequest, dp.pc,
                                       inputs.instruction.readdata};
    const pipeline::StageProbe held{true, dp.ir_address, dp.ir};
    sink.set("instruction", kText, instruction_text(dp.step == step::Step::T1 ? fetched : held));
    sink.set("step_name", kText, word_text(name(dp.step)));
    sink.set("transfer", kText, word_text(transfer_of(dp)));
  }

  template <class Sink>
  void sample_lanes(Sink& sink, const pipeline::Probe& probe, const Inputs& /*inputs*/) {
    sink.set("F", kText, instruction_text(probe.f));
    sink.set("D", kText, instruction_text(probe.d));
    sink.set("E", kText, instruction_text(probe.e));
    sink.set("M", kText, instruction_text(probe.m));
    sink.set("A", kText, instruction_text(probe.a));
    sink.set("stall_cause", kText, word_text(name(probe.stall)));
    sink.set("flush_cause", kText, word_text(name(probe.flush)));
  }

  std::uint64_t instruction_text(const pipeline::StageProbe& held) {
    if (!held.valid) return 0;
    return instructions_.index(std::uint64_t{held.pc} << 32 | held.instruction, [this, held] {
      return printable(describe_instruction(run_->world.program(), held.pc, held.instruction));
    });
  }

  std::uint64_t subroutine_text(Address entry) {
    return subroutines_.index(
        entry, [this, entry] { return printable(describe_address(run_->world.program(), entry)); });
  }

  // Of a literal, which its address identifies.
  std::uint64_t word_text(std::string_view word) {
    if (word.empty()) return 0;
    return words_.index(reinterpret_cast<std::uintptr_t>(word.data()), [word] { return word; });
  }

  WaveRequest request_;
  WaveWriter& writer_;
  const Run* run_ = nullptr;
  const user_core::Checker* checker_ = nullptr;
  bool follows_ = false;  // a user's core that has no probe
  std::unique_ptr<RtlInternals> internals_;
  std::optional<Outliner> outliner_;   // from the window's first cycle on
  std::optional<Address> strayed_to_;  // by a ret that ended the run, which its caller never saw
  std::vector<std::string> differing_;
  RegisterValues model_registers_{};
  RegisterValues rtl_registers_{};

  std::vector<WaveVariable> variables_;
  std::vector<std::uint64_t> values_;
  std::vector<WaveChange> changes_;
  Texts texts_{""};
  TextCache instructions_{texts_};
  TextCache subroutines_{texts_};
  TextCache words_{texts_};
};

}  // namespace

std::unique_ptr<WaveRecorder> make_wave_recorder(WaveRequest request, WaveWriter& writer) {
  return std::make_unique<Sampler>(std::move(request), writer);
}

WaveOutline record_wave(Bench& bench, const Recording& recording, const World& ended,
                        const WaveRequest& request, WaveWriter& writer) {
  Sampler recorder(request, writer);
  const Cycle from = request.internals ? 0 : request.window.from;
  recording.replay(bench, {from, request.window.to}, ended, recorder);
  return recorder.finish();
}

}  // namespace n2sim
