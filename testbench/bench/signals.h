// The signals that lock step compares and waveforms show, each listed once.
// for_each_signal(a, b, visit) calls visit(Signal, a's value, b's value) for each.
#pragma once

#include <string_view>

#include "sc_model/pipeline/pipe_stages.h"
#include "sc_model/step/step_datapath.h"

namespace n2sim {

struct Signal {
  std::string_view name;
  unsigned width = 32;
  bool valid = true;  // on side a: a payload means nothing outside its transfer or stage
};

template <class Visit>
[[gnu::always_inline]] inline void for_each_signal(const InstructionRequest& a,
                                                   const InstructionRequest& b, Visit visit) {
  visit(Signal{"instr_read", 1}, a.read, b.read);
  visit(Signal{"instr_address", 32, a.read}, a.address, b.address);
}

template <class Visit>
[[gnu::always_inline]] inline void for_each_signal(const DataRequest& a, const DataRequest& b,
                                                   Visit visit) {
  const bool active = a.read || a.write;
  visit(Signal{"data_read", 1}, a.read, b.read);
  visit(Signal{"data_write", 1}, a.write, b.write);
  visit(Signal{"data_address", 32, active}, a.address, b.address);
  visit(Signal{"data_byteenable", 4, active}, a.byteenable, b.byteenable);
  visit(Signal{"data_writedata", 32, a.write}, a.writedata, b.writedata);
}

template <class Visit>
[[gnu::always_inline]] inline void for_each_signal(const Retirement& a, const Retirement& b,
                                                   Visit visit) {
  const bool valid = a.valid;
  const bool addressed = a.load || a.store || a.cause != Cause::none;
  visit(Signal{"retire_valid", 1}, a.valid, b.valid);
  visit(Signal{"retire_pc", 32, valid}, a.pc, b.pc);
  visit(Signal{"retire_instruction", 32, valid}, a.instruction, b.instruction);
  visit(Signal{"retire_cause", 5, valid}, a.cause, b.cause);
  visit(Signal{"retire_next_pc", 32, valid}, a.next_pc, b.next_pc);
  visit(Signal{"retire_rd", 5, valid}, a.rd, b.rd);
  visit(Signal{"retire_rd_value", 32, valid && a.rd != Reg::zero}, a.rd_value, b.rd_value);
  visit(Signal{"retire_load", 1, valid}, a.load, b.load);
  visit(Signal{"retire_store", 1, valid}, a.store, b.store);
  visit(Signal{"retire_address", 32, valid && addressed}, a.address, b.address);
  visit(Signal{"retire_store_data", 32, valid && a.store}, a.store_data, b.store_data);
}

template <class Visit>
[[gnu::always_inline]] inline void for_each_signal(const ControlRegisters& a,
                                                   const ControlRegisters& b, Visit visit) {
  visit(Signal{"status", 1}, a.status, b.status);
  visit(Signal{"estatus", 1}, a.estatus, b.estatus);
  visit(Signal{"bstatus", 1}, a.bstatus, b.bstatus);
  visit(Signal{"ienable"}, a.ienable, b.ienable);
  visit(Signal{"exception", 5}, a.exception, b.exception);
  visit(Signal{"badaddr"}, a.badaddr, b.badaddr);
  visit(Signal{"shadow_top"}, a.shadow_top, b.shadow_top);
  visit(Signal{"shadow_depth"}, a.shadow_depth, b.shadow_depth);
}

template <class Visit>
[[gnu::always_inline]] inline void for_each_signal(const step::Datapath& a, const step::Datapath& b,
                                                   Visit visit) {
  visit(Signal{"step", 3}, a.step, b.step);
  visit(Signal{"count", 6}, a.count, b.count);
  visit(Signal{"interrupted", 1}, a.interrupted, b.interrupted);
  visit(Signal{"PC"}, a.pc, b.pc);
  visit(Signal{"PC_Temp"}, a.pc_temp, b.pc_temp);
  visit(Signal{"IR"}, a.ir, b.ir);
  visit(Signal{"RA"}, a.ra, b.ra);
  visit(Signal{"RB"}, a.rb, b.rb);
  visit(Signal{"RZ"}, a.rz, b.rz);
  visit(Signal{"RM"}, a.rm, b.rm);
  visit(Signal{"RY"}, a.ry, b.ry);
  for_each_signal(a.control_registers, b.control_registers, visit);
}

// W is the retirement port.
template <class Visit>
[[gnu::always_inline]] inline void for_each_signal(const pipeline::Probe& a,
                                                   const pipeline::Probe& b, Visit visit) {
  const auto stage = [&](const pipeline::StageProbe& x, const pipeline::StageProbe& y,
                         std::string_view valid, std::string_view pc, std::string_view word) {
    visit(Signal{valid, 1}, x.valid, y.valid);
    visit(Signal{pc, 32, x.valid}, x.pc, y.pc);
    visit(Signal{word, 32, x.valid}, x.instruction, y.instruction);
  };
  stage(a.a, b.a, "A_valid", "A_pc", "A_instruction");
  stage(a.m, b.m, "M_valid", "M_pc", "M_instruction");
  stage(a.e, b.e, "E_valid", "E_pc", "E_instruction");
  stage(a.d, b.d, "D_valid", "D_pc", "D_instruction");
  stage(a.f, b.f, "F_valid", "F_pc", "F_instruction");
  visit(Signal{"stall", 3}, a.stall, b.stall);
  visit(Signal{"flush", 3}, a.flush, b.flush);
  for_each_signal(a.control_registers, b.control_registers, visit);
}

// With no branch, each value can be loaded where it is compared rather than kept in a register.
template <class Group>
[[gnu::always_inline]] inline bool mismatch(const Group& a, const Group& b) {
  Word bits = 0;
  for_each_signal(a, b, [&](Signal signal, auto x, auto y) {
    bits |= (static_cast<Word>(x) ^ static_cast<Word>(y)) & -Word{signal.valid};
  });
  return bits != 0;
}

}  // namespace n2sim
