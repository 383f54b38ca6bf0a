// What n2sim is measured against. None of this uses the bench: memory is an array, and there are
// no devices, wait states or checks of the program.
#include <Ve.h>
#include <Ve_sc.h>
#include <Vf.h>
#include <Vf_sc.h>
#include <Vstep.h>
#include <Vstep_sc.h>

#include "sc_model/pins/pipe_module.h"
#include "sc_model/pins/step_module.h"
#include "testbench/bench/signals.h"
#include "testbench/rtl/backdoor.h"
#include "testbench/rtl/pin_harness.h"
#include "tests/benchmarks/bare_rtl.h"

namespace n2sim::bench {
namespace {

template <class Top, bool kPipelinedFetch>
Timing bare_rtl(const Program& program, Cycle cycles) {
  Top core(&verilated_context());
  return run_bare_rtl<kPipelinedFetch>(core, program, cycles, [] {});
}

// Both cores on one sc_clock and one set of input signals, with a process that serves memory and
// compares the two in each cycle.
template <class ModelTop, class RtlTop, bool kPipelinedFetch>
class UsualHarness : public sc_core::sc_module {
 public:
  UsualHarness(const sc_core::sc_module_name& name, const Program& program)
      : sc_module(name), memory_(program) {
    inputs_.bind(model_top_, clock_);
    inputs_.bind(rtl_top_, clock_);
    SC_METHOD(serve_and_compare);
    sensitive << clock_.negedge_event();
    dont_initialize();
    drive_straps(inputs_, {.boot_address = program.entry, .break_address = kBareBreakAddress});
    inputs_.rst_i = true;
  }

  Timing run(Cycle cycles) {
    const sc_core::sc_time time = clock_.period() * static_cast<double>(cycles + 1);
    const double seconds = seconds_of([&] { sc_core::sc_start(time); });
    return {seconds, differed_ ? 0 : retired_};
  }

 private:
  SC_HAS_PROCESS(UsualHarness);

  void serve_and_compare() {
    const InstructionRequest fetch = model_.instruction_request();
    const DataRequest data = model_.data_request();
    differed_ |= mismatch(fetch, rtl_.instruction_request()) ||
                 mismatch(data, rtl_.data_request()) ||
                 mismatch(model_.retirement(), rtl_.retirement()) ||
                 mismatch(model_.probe({}), rtl_.probe({}));
    retired_ += model_.retiring();

    const BusResponse fetched{.readdatavalid = fetch.read, .readdata = memory_.word(fetch.address)};
    Inputs inputs{.instruction = kPipelinedFetch ? std::exchange(last_fetched_, fetched) : fetched};
    if (data.read) inputs.data.readdata = memory_.word(data.address);
    if (data.write) memory_.store(data.address, data.writedata, data.byteenable);
    inputs_.rst_i = false;
    drive_inputs(inputs_, inputs);
  }

  sc_core::sc_clock clock_{"clock", 10, sc_core::SC_NS};
  ModelTop model_top_{"model"};
  RtlTop rtl_top_{"rtl"};
  PinSignals inputs_;
  OutputPins<ModelTop> model_{model_top_};
  OutputPins<RtlTop> rtl_{rtl_top_};
  ArrayMemory memory_;
  BusResponse last_fetched_;
  bool differed_ = false;
  std::uint64_t retired_ = 0;
};

template <class ModelTop, class RtlTop, bool kPipelinedFetch>
Timing usual_harness(const Program& program, Cycle cycles) {
  verilated_context();
  UsualHarness<ModelTop, RtlTop, kPipelinedFetch> harness("harness", program);
  return harness.run(cycles);
}

}  // namespace

Timing time_empty_clock(Cycle cycles) {
  const sc_core::sc_clock clock("clock", 10, sc_core::SC_NS);
  return {seconds_of([&] { sc_core::sc_start(clock.period() * static_cast<double>(cycles)); })};
}

Timing time_bare_rtl(const Setup& setup, Cycle cycles) {
  if (setup.core == CoreKind::f) return bare_rtl<Vf, true>(*setup.program, cycles);
  if (setup.core == CoreKind::e) return bare_rtl<Ve, false>(*setup.program, cycles);
  return bare_rtl<Vstep, false>(*setup.program, cycles);
}

Timing time_usual_harness(const Setup& setup, Cycle cycles) {
  const Program& program = *setup.program;
  if (setup.core == CoreKind::f)
    return usual_harness<pipeline::Module, Vf_sc, true>(program, cycles);
  if (setup.core == CoreKind::e) {
    return usual_harness<step::Module<Variant::economy>, Ve_sc, false>(program, cycles);
  }
  return usual_harness<step::Module<Variant::full>, Vstep_sc, false>(program, cycles);
}

}  // namespace n2sim::bench
