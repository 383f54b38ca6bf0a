#include "testbench/user_core/follower.h"

#include <fmt/core.h>

#include "testbench/bench/describe.h"
#include "testbench/bench/findings.h"

namespace n2sim::user_core {
namespace {

// By branches where they reach, since `br` is among the first instructions that a core has.
std::vector<std::pair<Address, Word>> way_to(Address entry) {
  constexpr Address kHop = 0x8000;
  constexpr Address kMostByHops = 0x100000;
  std::vector<std::pair<Address, Word>> way;
  if (entry <= kMostByHops) {
    for (Address at = 0; at < entry; at += kHop) {
      way.emplace_back(at, branch_word(at, std::min(entry, at + kHop)));
    }
    return way;
  }
  return {{0, with_immediate(bits_of("orhi"), Reg::at, Reg::zero, entry >> 16)},
          {4, with_immediate(bits_of("ori"), Reg::at, Reg::at, entry)},
          {8, bits_of("jmp") | kA.with(number(Reg::at))}};
}

}  // namespace

Follower::Follower(SharedCore core, const World& world)
    : core_(std::move(core)),
      fetch_mask_(core_->address_mask(0)),
      data_mask_(core_->address_mask(core_->data_bus())),
      deadline_(core_->map.hang_cycles + Cycle{16} * world.setup.wait_states.fixed),
      reference_(world.straps(), world.start_registers(), core_->map.registers_start_at_zero,
                 world.setup.core == CoreKind::e ? Variant::economy : Variant::full),
      patience_(deadline_),
      boot_(way_to(world.program().entry)),
      boot_steps_(boot_.size()),
      serving_boot_(!boot_.empty()),
      rounds_needed_(core_->strength == Strength::bus ? 6 : 2),
      irq_window_(100 + Cycle{8} * world.setup.wait_states.fixed) {
  for (const ContentSpan& span : world.program().contents) {
    const Address last = span.address + span.size - 1;
    if (span.content != Content::code || last <= fetch_mask_) continue;
    throw InputError({message_at(world.program(), last & ~Address{3}, Severity::error,
                                 fmt::format("this code is beyond {:#x}, the last address that the "
                                             "port '{}' can give",
                                             fetch_mask_, core_->port(kAddress).name))});
  }
}

Word Follower::serve_boot(Address address) {
  if (address == world_->program().entry) serving_boot_ = false;
  for (const auto& [at, word] : boot_) {
    if (at == address) return word;
  }
  return program_word(address);
}

bool Follower::is_early_round() {
  note_progress();
  if (rounds_ == rounds_needed_) return false;
  // On a bus, the last cycle is the fetch of one more round.
  tally_.added_cycles +=
      rounds_ != 0 ? now() - latest_round_ : Cycle{core_->strength == Strength::bus};
  latest_round_ = now();
  return ++rounds_ < rounds_needed_;
}

void Follower::show_cycle(Observer& observer) {
  observer.on_cycle(view(now(), harness_->inputs()));
}

void Follower::change_irq(Word lines) {
  harness_->set_irq(lines);
  stimulus_.add_irq(lines, now());
  earlier_irq_ = recent_irq();
  irq_changed_ = now();
  previous_irq_ = std::exchange(irq_, lines);
  if (!reference_.control().interrupt_pending(lines)) ignored_interrupt_for_ = 0;
}

// False if there is nothing more to do.
bool Follower::prepare_to_retire(Step& step) {
  constexpr unsigned kMostIgnored = 200;
  const Cycle unsure_cycles = now() - step.cycle + 2;
  const ControlRegisters& control = reference_.control();
  Retirement& retired = step.retired;
  if (booting()) {
    tally_.added_cycles = now();
    reference_.commit(step);
    note_progress();
    return false;
  }
  // A retirement port has given the value already.
  if (step.control().action == Action::rdctl && retired.cause == Cause::none &&
      core_->strength == Strength::bus) {
    retired.rd_value = control.read(retired.instruction, irq_);
    // The bus does not tell on which side of a change of the lines the core read them.
    step.result_unknown = now() - irq_changed_ < unsure_cycles &&
                          retired.rd_value != control.read(retired.instruction, previous_irq_);
  }
  ignored_interrupt_for_ = control.interrupt_pending(irq_) ? ignored_interrupt_for_ + 1 : 0;
  if (ignored_interrupt_for_ > kMostIgnored) {
    mismatch(reference_.count(), now(), "interrupt", 1, {},
             fmt::format("should have been interrupted: lines {:#x} have been pending and enabled "
                         "for {} instructions{}",
                         irq_ & control.ienable, kMostIgnored,
                         core_->has(kIrq) ? "" : ", but the port map gives the core no irq input"));
    return false;
  }
  if (observed_) unshown_.push_back(retired);
  return true;
}

void Follower::supervise(const Step& step) {
  Retirement retired = step.retired;
  const ControlRegisters& control = reference_.control();
  const CoreState state{control.enabled_lines(), control.status,
                        reference_.registers().read(Reg::r4), reference_.registers().read(Reg::r5)};
  if (retired.instruction == kServedRequest && retired.cause == Cause::none) {
    retired.instruction = kSemihostingRequest;
    retired.cause = Cause::breakpoint;
  }
  examine(*world_, *bus_, retired, state);
}

bool Follower::ends_at_unknown_jump(Step& step) {
  if (!step.a_unknown || step.control().pc_source != PcSource::reg) return false;
  step.a == kExitAddress ? retire() : stop_at_unknown(step, "jumps to an address");
  return true;
}

void Follower::note_unknown_value(const Step& step) {
  if (tally_.unknown_values++ == 0) tally_.first_unknown_pc = step.retired.pc;
}

void Follower::stop_at_unknown(const Step& step, std::string_view use) {
  const Retirement& retired = step.retired;
  const Reg reg =
      step.a_unknown ? register_a(retired.instruction) : register_b(retired.instruction);
  const std::string message =
      fmt::format("this {} that comes from {}, which {}", use, name(reg),
                  reference_.writer_of(reg) ? "comes from a register that was never written"
                                            : "was never written");
  Verdict& verdict = world_->verdict;
  verdict.status = Status::fault;
  verdict.pc = retired.pc;
  verdict.findings.push_back(
      {"unknown-register",
       now(),
       retired.pc,
       {message_at(world_->program(), retired.pc, Severity::error, message),
        note(fmt::format("the bench cannot set the registers of {}, not even sp: the program has "
                         "to set each one that it uses",
                         core_->design->top()))}});
  bus_->end_quantum();
}

bool Follower::check_closely(const Step& step, const Transfer& seen) {
  const Retirement& retired = step.retired;
  const std::uint64_t number = reference_.count();
  const Address address = retired.address & data_mask_;
  const std::string_view verb = retired.store ? "write to" : "read from";
  if (seen.write != retired.store) {
    mismatch(number, seen.cycle, "data_write", retired.store, {seen.write},
             fmt::format("should {} {:#010x}, but the core {} {}", verb, address,
                         seen.write ? "wrote to" : "read from", text_of(seen.address)));
    return false;
  }
  if (step.a_unknown) {
    note_unknown_value(step);
    if (seen.address.undefined == 0 && world_->memory.contains(seen.address.value)) return true;
    stop_at_unknown(step, "uses an address");
    return false;
  }
  if (!has_address(step, seen.address)) {
    mismatch(number, seen.cycle, "data_address", address, seen.address,
             fmt::format("should {} {:#010x}, but the core gave the address {}", verb, address,
                         text_of(seen.address)),
             kOperandA);
    return false;
  }
  const DataRequest expected = bus_request(step.control(), retired.address, step.b);
  // A read may ask for more lanes than it uses.
  if (!seen.lanes.is(expected.byteenable, seen.write ? 0b1111 : expected.byteenable)) {
    const bool has_lanes = core_->has(on_bus(core_->data_bus(), kByteEnable));
    mismatch(number, seen.cycle, "data_byteenable", expected.byteenable, seen.lanes,
             fmt::format("should enable the bytes {:#06b}, but the core {}", expected.byteenable,
                         has_lanes ? fmt::format("enabled {:#06b}", seen.lanes.value)
                                   : "has no byte enables, and writes whole words"));
    return false;
  }
  if (!seen.write) return true;
  // To push a register that was never set is a harmless habit.
  const bool pushes = register_a(retired.instruction) == Reg::sp;
  if (step.b_unknown && !pushes) note_unknown_value(step);
  if (step.b_unknown || seen.data.is(expected.writedata, lane_mask(expected.byteenable)))
    return true;
  mismatch(number, seen.cycle, "data_writedata", expected.writedata, seen.data,
           fmt::format("should write {:#010x} to {:#010x}, but the core wrote {}",
                       expected.writedata, address, text_of(seen.data)),
           kOperandB);
  return false;
}

bool Follower::complete(Step& step, const Transfer& seen, const BusResponse& response) {
  if (response.waitrequest) return false;
  const Address address = seen.address.value & ~Address{3};
  if (seen.write) {
    ++tally_.stores;
    reference_.store(step, address);
  } else {
    ++tally_.loads;
    reference_.load(step, address, response.readdata);
  }
  return true;
}

const Step* Follower::latest_step() const {
  if (holding_) return &reference_.step(reference_.count());
  return reference_.count() == 0 ? nullptr : &reference_.step(reference_.count() - 1);
}

Address Follower::current_pc() const {
  const Step* step = core_->strength == Strength::bus ? latest_step() : nullptr;
  return step != nullptr ? step->retired.pc : reference_.pc();
}

CycleView Follower::view(Cycle cycle, const Inputs& inputs) {
  CoreView core;
  if (!unshown_.empty()) {
    core.retirement = unshown_.front();
    unshown_.pop_front();
  }
  return {.cycle = cycle, .inputs = inputs, .rtl = core};
}

std::optional<RegisterValues> Follower::rtl_registers() const {
  RegisterValues values{};
  for (unsigned i = 0; i < kRegisterCount; ++i) {
    values.at(i) = reference_.registers().read(static_cast<Reg>(i));
  }
  return values;
}

}  // namespace n2sim::user_core
