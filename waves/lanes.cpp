#include "waves/lanes.h"

namespace n2sim {
namespace {

std::string_view transfer_in_t3(const step::Datapath& dp, const Control& control) {
  if (dp.interrupted) return "interrupt";
  switch (control.pc_source) {
    case PcSource::absolute: return "PC<-target";
    case PcSource::reg: return "PC<-RA";
    case PcSource::branch: return "branch?";
    default: return control.accesses_memory() ? "RZ<-address" : "RZ<-ALU";
  }
}

constexpr std::string_view kInSequence = "PC+4";

std::string_view source_of_jump(Word word) {
  const PcSource source = decode(word).pc_source;
  if (source == PcSource::reg) return register_a(word) == Reg::ra ? kPcFromLink : "register";
  return source == PcSource::absolute ? "target" : "branch";
}

}  // namespace

std::string_view name(step::Step step) {
  constexpr std::array<std::string_view, 8> kNames{"?", "T1", "T2", "T3", "T4", "T5", "?", "?"};
  return kNames.at(static_cast<std::size_t>(step));
}

std::string_view name(pipeline::Stall stall) {
  constexpr std::array<std::string_view, 8> kNames{"", "late result", "bus wait", "divide",
                                                   "cache"};
  return kNames.at(static_cast<std::size_t>(stall));
}

std::string_view name(pipeline::Flush flush) {
  constexpr std::array<std::string_view, 8> kNames{
      "", "direct jump", "register jump", "misprediction", "cache", "serialize", "exception"};
  return kNames.at(static_cast<std::size_t>(flush));
}

std::string_view transfer_of(const step::Datapath& dp) {
  const Control& control = decode(dp.ir);
  const bool raised = dp.cause != Cause::none;
  switch (dp.step) {
    case step::Step::T1: return "fetch";
    case step::Step::T2: return control.action == Action::ret ? "RA<-r31" : "decode";
    case step::Step::T3: return transfer_in_t3(dp, control);
    case step::Step::T4:
      if (raised || control.links) return "RY<-PC_Temp";
      if (control.accesses_memory()) return control.action == Action::load ? "RY<-mem" : "mem<-RM";
      return control.destination(dp.ir) == Reg::zero ? "" : "RY<-RZ";
    default:
      if (raised) return dp.cause == Cause::breakpoint ? "ba<-RY" : "ea<-RY";
      if (control.destination(dp.ir) == Reg::ra) return "r31<-RY";
      return control.destination(dp.ir) == Reg::zero ? "" : "reg<-RY";
  }
}

bool writes_link(const CoreView& core) {
  if (const auto* dp = std::get_if<step::Datapath>(&core.probe)) {
    return dp->step == step::Step::T5 && dp->cause == Cause::none &&
           decode(dp->ir).action == Action::call;
  }
  const auto& probe = std::get<pipeline::Probe>(core.probe);
  return probe.a.valid && probe.flush != pipeline::Flush::exception &&
         decode(probe.a.instruction).action == Action::call;
}

// In T1, IR still holds the instruction before.
std::string_view pc_source_of(const step::Datapath& dp) {
  if (dp.step == step::Step::T2 || dp.step == step::Step::T3) return kInSequence;
  if (dp.cause != Cause::none) return "vector";
  if (dp.pc_temp == 0) return "reset";
  const PcSource source = decode(dp.ir).pc_source;
  const bool stays =
      source == PcSource::next || (source == PcSource::branch && dp.pc == dp.pc_temp);
  return stays ? kInSequence : source_of_jump(dp.ir);
}

std::string_view pc_source_of(const pipeline::Probe& probe) {
  using enum pipeline::Flush;
  switch (probe.flush) {
    case none: return kInSequence;
    case direct_jump:
      if (decode(probe.d.instruction).action == Action::ret) return kPcFromPredictor;
      return source_of_jump(probe.d.instruction);
    case register_jump: return source_of_jump(probe.e.instruction);
    case misprediction: return "correction";
    case exception: return "vector";
    case serialize:
      if (decode(probe.a.instruction).pc_source == PcSource::reg) return "register";
      [[fallthrough]];
    default: return "refetch";
  }
}

bool addresses_stack(const step::Datapath& dp) { return register_a(dp.ir) == Reg::sp; }

bool addresses_stack(const pipeline::Probe& probe) {
  return register_a(probe.a.instruction) == Reg::sp;
}

}  // namespace n2sim
