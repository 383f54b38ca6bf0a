#include <Vf_all_fst.h>
#include <Vf_all_vcd.h>
#include <Vf_fst.h>
#include <Vf_vcd.h>
#include <Vstep_all_fst.h>
#include <Vstep_all_vcd.h>
#include <Vstep_fst.h>
#include <Vstep_vcd.h>
#include <verilated_fst_c.h>
#include <verilated_vcd_c.h>

#include "testbench/rtl/backdoor.h"
#include "tests/benchmarks/bare_rtl.h"
#include "tests/benchmarks/trace_baselines.h"

namespace n2sim::bench {
namespace {

template <class Top>
void follow(Top& twin, const Top& core) {
  twin.clk_i = core.clk_i;
  twin.rst_i = core.rst_i;
  twin.boot_address_i = core.boot_address_i;
  twin.instr_readdatavalid_i = core.instr_readdatavalid_i;
  twin.instr_readdata_i = core.instr_readdata_i;
  twin.data_readdata_i = core.data_readdata_i;
  twin.eval_step();
}

template <class Top, class Writer, bool kPipelinedFetch>
Timing traced_rtl(const Program& program, bool twice, Cycle cycles,
                  const std::filesystem::path& file) {
  verilated_context().traceEverOn(true);
  Top core(&verilated_context());
  std::optional<Top> twin;
  Writer writer;
  core.trace(&writer, 99);
  if (twice) twin.emplace(&verilated_context(), "twin").trace(&writer, 99);
  writer.open(file.c_str());
  std::uint64_t time = 0;
  Timing timing = run_bare_rtl<kPipelinedFetch>(core, program, cycles, [&] {
    if (twin) follow(*twin, core);
    writer.dump(time += 5);
  });
  timing.seconds += seconds_of([&] { writer.close(); });
  return timing;
}

template <class Writer, class Step, class StepInFull, class Pipe, class PipeInFull>
auto baseline_for(CoreKind core, Traced traced) {
  const bool full = traced == Traced::everything;
  if (core == CoreKind::f) {
    return full ? traced_rtl<PipeInFull, Writer, true> : traced_rtl<Pipe, Writer, true>;
  }
  return full ? traced_rtl<StepInFull, Writer, false> : traced_rtl<Step, Writer, false>;
}

}  // namespace

Timing time_verilator_trace(const Setup& setup, Traced traced, Cycle cycles,
                            const std::filesystem::path& file) {
  const auto fst = baseline_for<VerilatedFstC, Vstep_fst, Vstep_all_fst, Vf_fst, Vf_all_fst>;
  const auto vcd = baseline_for<VerilatedVcdC, Vstep_vcd, Vstep_all_vcd, Vf_vcd, Vf_all_vcd>;
  const auto baseline = (file.extension() == ".fst" ? fst : vcd)(setup.core, traced);
  return baseline(*setup.program, traced == Traced::pins_twice, cycles, file);
}

}  // namespace n2sim::bench
