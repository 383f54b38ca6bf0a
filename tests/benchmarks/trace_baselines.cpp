// Verilator's own writers, on the pins of a bare core.
#include <Vf_fst.h>
#include <Vf_vcd.h>
#include <Vstep_fst.h>
#include <Vstep_vcd.h>
#include <verilated_fst_c.h>
#include <verilated_vcd_c.h>

#include "testbench/rtl/backdoor.h"
#include "tests/benchmarks/bare_rtl.h"

namespace n2sim::bench {
namespace {

template <class Top, class Writer, bool kPipelinedFetch>
Timing traced_rtl(const Program& program, Cycle cycles, const std::filesystem::path& file) {
  verilated_context().traceEverOn(true);
  Top core(&verilated_context());
  Writer writer;
  core.trace(&writer, 1);
  writer.open(file.c_str());
  std::uint64_t time = 0;
  Timing timing =
      run_bare_rtl<kPipelinedFetch>(core, program, cycles, [&] { writer.dump(time += 5); });
  timing.seconds += seconds_of([&] { writer.close(); });
  return timing;
}

}  // namespace

Timing time_verilator_trace(const Setup& setup, Cycle cycles, const std::filesystem::path& file) {
  const bool pipelined = setup.core == CoreKind::f;
  const auto fst = pipelined ? traced_rtl<Vf_fst, VerilatedFstC, true>
                             : traced_rtl<Vstep_fst, VerilatedFstC, false>;
  const auto vcd = pipelined ? traced_rtl<Vf_vcd, VerilatedVcdC, true>
                             : traced_rtl<Vstep_vcd, VerilatedVcdC, false>;
  return (file.extension() == ".fst" ? fst : vcd)(*setup.program, cycles, file);
}

}  // namespace n2sim::bench
