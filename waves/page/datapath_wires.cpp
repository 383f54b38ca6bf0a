#include "waves/page/datapath_wires.h"

#include "sc_model/step/step_memory_port.h"
#include "sc_model/step/step_write_back.h"

namespace n2sim::page {
namespace {

using step::Datapath;
using step::Step;

// kNone on a wire that plays no part.
struct Wires {
  Number fetch_address = kNone, fetched = kNone, incremented = kNone;
  Number register_a = kNone, register_b = kNone, read_a = kNone, read_b = kNone;
  Number alu_a = kNone, alu_b = kNone, immediate = kNone, result = kNone, to_rm = kNone;
  Number target = kNone, ra_to_pc = kNone, vector = kNone, to_pc_temp = kNone;
  Number data_address = kNone, stored = kNone, loaded = kNone;
  Number rz_to_ry = kNone, link = kNone, register_c = kNone, written = kNone;
};

constexpr auto kWires = std::to_array<std::pair<std::string_view, Number Wires::*>>({
    {"fetch_address", &Wires::fetch_address},
    {"fetched", &Wires::fetched},
    {"incremented", &Wires::incremented},
    {"register_a", &Wires::register_a},
    {"register_b", &Wires::register_b},
    {"read_a", &Wires::read_a},
    {"read_b", &Wires::read_b},
    {"alu_a", &Wires::alu_a},
    {"alu_b", &Wires::alu_b},
    {"immediate", &Wires::immediate},
    {"result", &Wires::result},
    {"to_rm", &Wires::to_rm},
    {"target", &Wires::target},
    {"ra_to_pc", &Wires::ra_to_pc},
    {"vector", &Wires::vector},
    {"to_pc_temp", &Wires::to_pc_temp},
    {"data_address", &Wires::data_address},
    {"stored", &Wires::stored},
    {"loaded", &Wires::loaded},
    {"rz_to_ry", &Wires::rz_to_ry},
    {"link", &Wires::link},
    {"register_c", &Wires::register_c},
    {"written", &Wires::written},
});

Wires in_fetch(const Datapath& dp, const Datapath& next) {
  if (next.step == dp.step) return {.fetch_address = dp.pc};
  return {.fetch_address = dp.pc, .fetched = next.ir, .incremented = next.pc};
}

Wires in_decode(const Datapath& dp, const Datapath& next, const Control& control) {
  Wires wires;
  const bool done = next.step != dp.step;
  if (control.reads_a) wires.register_a = number(register_a(dp.ir));
  if (control.reads_b) wires.register_b = number(register_b(dp.ir));
  if (control.reads_a && done) wires.read_a = next.ra;
  if (control.reads_b && done) wires.read_b = next.rb;
  return wires;
}

Wires in_execute(const Datapath& dp, const Datapath& next, const Control& control) {
  const bool done = next.step != dp.step;
  if (done && next.cause != Cause::none) return {.vector = next.pc, .to_pc_temp = next.pc_temp};

  Wires wires;
  const bool branches = control.action == Action::branch;
  const bool computes = control.action == Action::compute || control.action == Action::divide ||
                        control.accesses_memory();
  if (computes || (branches && control.reads_b)) {
    wires.alu_a = dp.ra;
    (control.use_immediate ? wires.immediate : wires.alu_b) = control.operand_b(dp.ir, dp.rb);
  }
  if (!done) return wires;
  if (wires.alu_a != kNone || control.action == Action::rdctl) wires.result = next.rz;
  if (control.action == Action::store) wires.to_rm = next.rm;
  if (control.links) wires.to_pc_temp = next.pc_temp;
  if (control.pc_source == PcSource::reg) wires.ra_to_pc = next.pc;
  if (control.pc_source == PcSource::absolute || (branches && next.rz != 0)) wires.target = next.pc;
  return wires;
}

Wires in_memory(const Datapath& dp, const Datapath& next, const Control& control) {
  if (!step::uses_bus(dp, control)) {
    if (control.links || dp.cause != Cause::none) return {.link = next.ry};
    return control.destination(dp.ir) == Reg::zero ? Wires{} : Wires{.rz_to_ry = next.ry};
  }
  if (dp.count != 0) return {};
  if (control.action == Action::store) return {.data_address = dp.rz, .stored = dp.rm};
  const bool waits = next.step == dp.step && next.count == 0;
  return {.data_address = dp.rz, .loaded = waits ? kNone : Number{next.ry}};
}

Wires wires_of(const Datapath& dp, const Datapath& next) {
  const Control& control = decode(dp.ir);
  switch (dp.step) {
    case Step::T1: return in_fetch(dp, next);
    case Step::T2: return in_decode(dp, next, control);
    case Step::T3: return in_execute(dp, next, control);
    case Step::T4: return in_memory(dp, next, control);
    case Step::T5: break;
  }
  const Reg destination = step::destination(dp, control);
  if (destination == Reg::zero) return {};
  return {.register_c = number(destination), .written = dp.ry};
}

}  // namespace

DatapathWires::DatapathWires(Archive& archive) {
  for (const auto& [name, field] : kWires) {
    tracks_.push_back(archive.track("wire." + std::string(name)));
  }
}

void DatapathWires::add(Number time, const Datapath& dp) {
  if (before_) {
    const Wires wires = wires_of(*before_, dp);
    for (std::size_t i = 0; i < kWires.size(); ++i) {
      tracks_[i].set(time - 1, wires.*kWires.at(i).second);
    }
  }
  before_ = dp;
}

}  // namespace n2sim::page
