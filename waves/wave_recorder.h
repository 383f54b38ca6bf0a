// Writes the cycles that it is shown as a VCD file, and notes what a viewer should open on.
#pragma once

#include <unordered_map>

#include "assembler/program.h"
#include "testbench/bench/observer.h"
#include "waves/vcd_writer.h"

namespace n2sim {

inline constexpr std::uint64_t kNanosecondsPerCycle = 10;

struct WaveOutline {
  bool has_model = false;
  bool has_rtl = false;
  bool pipelined = false;
  Cycle first = 0;
  Cycle last = 0;
  // The call that is soonest followed by its return: when it wrote r31, and when that retired.
  std::optional<std::pair<Cycle, Cycle>> call;
  std::optional<Cycle> mismatch;
};

class WaveRecorder : public Observer {
 public:
  WaveRecorder(std::ostream& out, const Program& program) : vcd_(out), program_(program) {}

  void on_start(const RegisterValues& registers) override;
  void on_cycle(const CycleView& view) override;

  // Completes the file. Requires at least one cycle.
  WaveOutline finish();

 private:
  void write_bench(const CycleView& view);
  void write_core(std::string_view scope, const CoreView& core, RegisterValues& registers,
                  const Inputs& inputs);
  void write_lanes(const step::Datapath& dp, const Inputs& inputs);
  void write_lanes(const pipeline::Probe& probe, const Inputs& inputs);
  void follow_calls(const CycleView& view);
  std::string_view instruction_text(Address pc, Word word);

  VcdWriter vcd_;
  const Program& program_;
  RegisterValues model_registers_{};
  RegisterValues rtl_registers_{};
  std::unordered_map<std::uint64_t, std::string> texts_;
  std::optional<Cycle> last_call_;
  std::optional<WaveOutline> outline_;
};

}  // namespace n2sim
