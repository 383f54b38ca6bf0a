#include "testbench/bench/call_events.h"

#include "sc_model/common/byte_lanes.h"

namespace n2sim {
namespace {

constexpr calls::StackSource stack_source(Word word) {
  const Control& control = decode(word);
  if (control.action != Action::compute) return calls::StackSource::elsewhere;
  const auto is_pointer = [](Reg reg) { return reg == Reg::sp || reg == Reg::fp; };
  if (is_pointer(register_a(word)) || (control.reads_b && is_pointer(register_b(word)))) {
    return calls::StackSource::stack;
  }
  return control.immediate_up != 0 ? calls::StackSource::upper_half : calls::StackSource::elsewhere;
}

[[gnu::noinline]] bool follow_indirect_call(World& world, Address pc, Bus& bus) {
  const Address target = world.next_pc;
  if (Page* page = bus.page(target)) page->origins[Page::word_index(target)] |= kSubroutineStart;
  world.calls.call(pc, target, pc + 4);
  return false;
}

[[gnu::noinline]] bool follow_jump(World& world, Address pc, Word instruction,
                                   const Control& control, Bus& bus) {
  const Address target = world.next_pc;
  if (target == pc) return pc != bus.known_wait;
  const bool indirect = control.pc_source == PcSource::reg;
  if (indirect && leaves_handler(control, instruction)) return true;
  const Page* page = bus.page(target);
  const bool to_subroutine =
      page != nullptr && (page->origins[Page::word_index(target)] & kSubroutineStart) != 0;
  return (indirect || to_subroutine || world.calls.links_to(pc + 4)) &&
         control.action != Action::bret &&
         world.calls.jump(pc, {target, pc + 4, indirect, to_subroutine});
}

}  // namespace

bool follow_store(World& world, Address pc, Word instruction, Address address) {
  const unsigned size = size_of(decode(instruction).access);
  // Core e drops the low bits of a misaligned address.
  return world.calls.store(pc, address & -size, size, number(register_b(instruction)));
}

bool follow_stack_pointer(World& world, Address pc, Word instruction, Word value) {
  return world.calls.move_stack(pc, value, stack_source(instruction));
}

bool follow_control(World& world, Address pc, Word instruction, Word value, Bus& bus) {
  const Control& control = decode(instruction);
  if (control.action == Action::branch) {
    return world.next_pc != pc + 4 && follow_jump(world, pc, instruction, control, bus);
  }
  if (control.action == Action::ret) return world.calls.return_to(pc, world.next_pc);
  if (control.action == Action::call) {
    if (control.pc_source == PcSource::reg) return follow_indirect_call(world, pc, bus);
    world.calls.call(pc, world.next_pc, pc + 4);
    return false;
  }
  if (control.pc_source != PcSource::next) return follow_jump(world, pc, instruction, control, bus);
  if (control.destination(instruction) != Reg::ra) return false;
  world.calls.write(pc, number(Reg::ra), value);
  if (control.action == Action::compute && control.use_immediate &&
      register_a(instruction) == Reg::zero) {
    world.calls.set_link(pc);
  }
  return false;
}

}  // namespace n2sim
