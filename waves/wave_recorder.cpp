#include "waves/wave_recorder.h"

#include "testbench/bench/describe.h"
#include "waves/lanes.h"

namespace n2sim {

void WaveRecorder::on_start(const RegisterValues& registers) {
  model_registers_ = registers;
  rtl_registers_ = registers;
}

void WaveRecorder::on_cycle(const CycleView& view) {
  if (!outline_) {
    outline_ = {.has_model = view.model.has_value(),
                .has_rtl = view.rtl.has_value(),
                .pipelined = std::holds_alternative<pipeline::Probe>(view.leader().probe),
                .first = view.cycle};
  }
  outline_->last = view.cycle;
  follow_calls(view);

  const std::uint64_t time = view.cycle * kNanosecondsPerCycle;
  vcd_.begin_round(time);
  write_bench(view);
  if (view.model) write_core("model", *view.model, model_registers_, view.inputs);
  if (view.rtl) write_core("rtl", *view.rtl, rtl_registers_, view.inputs);
  vcd_.end_round();
  vcd_.set_first(time + kNanosecondsPerCycle / 2, false);
}

WaveOutline WaveRecorder::finish() {
  vcd_.finish((outline_.value().last + 1) * kNanosecondsPerCycle);
  return *outline_;
}

void WaveRecorder::follow_calls(const CycleView& view) {
  const Retirement& retired = view.leader().retirement;
  if (!retired.valid || retired.cause != Cause::none) return;
  const Action action = decode(retired.instruction).action;
  if (action == Action::call) {
    // A call that writes what ra holds already would show nothing.
    const RegisterValues& before = view.model ? model_registers_ : rtl_registers_;
    const bool shows = retired.rd_value != before[number(Reg::ra)] && view.cycle > outline_->first;
    last_call_ = shows ? std::optional(view.cycle - 1) : std::nullopt;
  }
  if (action != Action::ret || !last_call_) return;
  auto& best = outline_->call;
  if (!best || view.cycle - *last_call_ < best->second - best->first) {
    best = {*last_call_, view.cycle};
  }
  last_call_.reset();
}

void WaveRecorder::write_bench(const CycleView& view) {
  vcd_.scope("bench");
  vcd_.set("clk", 1, 1);
  vcd_.set("cycle", 64, view.cycle);
  if (view.model && view.rtl) {
    const bool differs = mismatch(*view.model, *view.rtl);
    vcd_.set("mismatch", 1, differs);
    if (differs && !outline_->mismatch) outline_->mismatch = view.cycle;
  }
  const Inputs& inputs = view.inputs;
  vcd_.set("irq", 32, inputs.irq);
  vcd_.set("instr_waitrequest", 1, inputs.instruction.waitrequest);
  vcd_.set("instr_readdatavalid", 1, inputs.instruction.readdatavalid);
  vcd_.set("instr_readdata", 32, inputs.instruction.readdata);
  vcd_.set("data_waitrequest", 1, inputs.data.waitrequest);
  vcd_.set("data_readdata", 32, inputs.data.readdata);
}

void WaveRecorder::write_core(std::string_view scope, const CoreView& core,
                              RegisterValues& registers, const Inputs& inputs) {
  if (core.retirement.valid) registers.at(number(core.retirement.rd)) = core.retirement.rd_value;
  vcd_.scope(scope);
  std::visit([&](const auto& probe) { write_lanes(probe, inputs); }, core.probe);
  vcd_.set("link_write", 1, writes_link(core));
  vcd_.set("r31_ra", 32, registers[number(Reg::ra)]);
  vcd_.set("r27_sp", 32, registers[number(Reg::sp)]);
  // A payload that means nothing is shown as 0: unknowns would paint most of a lane red.
  for_each_signal(core, core, [&](Signal signal, auto value, auto /*same*/) {
    vcd_.set(signal.name, signal.width, signal.valid ? static_cast<Word>(value) : 0);
  });
}

// In T1 the word is still on the bus, but naming it there keeps an instruction's steps together.
void WaveRecorder::write_lanes(const step::Datapath& dp, const Inputs& inputs) {
  std::string_view text;
  if (dp.step != step::Step::T1) {
    text = instruction_text(dp.ir_address, dp.ir);
  } else if (!inputs.instruction.waitrequest) {
    text = instruction_text(dp.pc, inputs.instruction.readdata);
  }
  vcd_.set_text("instruction", text);
  vcd_.set_text("step_name", name(dp.step));
  vcd_.set_text("transfer", transfer_of(dp));
}

void WaveRecorder::write_lanes(const pipeline::Probe& probe, const Inputs& /*inputs*/) {
  const auto stage = [&](std::string_view lane, const pipeline::StageProbe& held) {
    vcd_.set_text(lane, held.valid ? instruction_text(held.pc, held.instruction) : "");
  };
  stage("F", probe.f);
  stage("D", probe.d);
  stage("E", probe.e);
  stage("M", probe.m);
  stage("A", probe.a);
  vcd_.set_text("stall_cause", name(probe.stall));
  vcd_.set_text("flush_cause", name(probe.flush));
}

std::string_view WaveRecorder::instruction_text(Address pc, Word word) {
  const auto [entry, added] = texts_.try_emplace(std::uint64_t{pc} << 32 | word);
  if (added) entry->second = describe_instruction(program_, pc, word);
  return entry->second;
}

}  // namespace n2sim
