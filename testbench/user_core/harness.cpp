#include "testbench/user_core/harness.h"

namespace n2sim::user_core {

Harness::Harness(const UserCore& core, const Conditions& conditions, bool internals)
    : instance_(core.design->start(
          {.clock = core.ports[kClock].value(),
           .random_seed = conditions.random_state ? std::optional(conditions.seed) : std::nullopt,
           .internals = internals})),
      two_buses_(core.map.bus_count == 2),
      combinational_(core.map.combinational.value_or(two_buses_ || core.has(kRetireValid))),
      retires_(core.has(kRetireValid)),
      waits_(conditions.waits.any()),
      conditions_(conditions),
      absent_(std::make_unique<decltype(absent_)::element_type>()) {
  static constexpr hdl::Value kDefined = 0;
  for (unsigned i = 0; i < kRoleCount; ++i) {
    const auto role = Role{i};
    if (const auto port = core.ports.at(role)) {
      const Word ones = ~Word{0} >> (32 - core.port(role).width);
      pins_.at(role) = {instance_->pins() + *port, instance_->unknown() + *port,
                        core.map.ports.at(role).active_low ? ones : 0};
    } else {
      const std::string_view key = info(role).key;
      const Word level = key == "byte_enable" ? 0b1111 : key == "read" || key == "writes" ? 1 : 0;
      pins_.at(role) = {&absent_->at(role), &kDefined, level};
    }
  }
  for (unsigned bus = 0; bus < core.map.bus_count; ++bus) {
    const BusFormat& format = core.map.buses.at(bus);
    buses_.at(bus) = {.latency = format.latency.value(),
                      .address_shift = format.word_addresses ? 2U : 0U,
                      .may_delay = core.has(on_bus(bus, kReadValid))};
  }
  for (const auto& [port, value] : core.ties) instance_->pins()[port] = value;
  choose_timing(core);
  reset();
}

void Harness::choose_timing(const UserCore& core) {
  if (waits_) return;
  const bool is_simple =
      !two_buses_ && !combinational_ && buses_[0].latency <= 1 && !buses_[0].may_delay;
  if (core.design->language() == hdl::Language::verilog) {
    if (is_simple) timing_ = Timing::one_bus;
    if (two_buses_ && combinational_ && retires_ && buses_[0].latency + buses_[1].latency == 0)
      timing_ = Timing::two_buses;
  } else if (is_simple && core.has(kRead)) {
    idling_ = {.data_port = core.ports[kReadData].value(), .later_data = kIdleData};
    for (const Role role : {kRead, kWrite, kRetireValid}) {
      if (const auto port = core.ports.at(role))
        idling_->strobes.push_back({*port, core.map.ports.at(role).active_low});
    }
  }
}

void Harness::coast(Cycle& now, Cycle last) {
  const Cycle first = now;
  std::optional<Word>& due = buses_[0].in_flight.at((first + 1) % kSlots);
  hdl::Idling& idling = idling_.value();
  idling.first_data = due.value_or(kIdleData);
  instance_->coast(idling, now, last);
  if (now == first) return;
  due.reset();
  write_was_defined_ = true;
}

// Long enough for a synchroniser on the reset to pass it on.
void Harness::reset() {
  constexpr unsigned kResetCycles = 4;
  drive(kExceptionVector, conditions_.exception_vector);
  drive(kBreakVector, kBreakAddress);
  drive(kIrq, 0);
  for (unsigned bus = 0; bus < buses_.size(); ++bus) {
    drive(on_bus(bus, kWait), 0);
    drive(on_bus(bus, kReadValid), 0);
  }
  drive(kReset, 1);
  for (unsigned i = 0; i < kResetCycles; ++i) instance_->cycle();
  drive(kReset, 0);
  instance_->settle();
}

Inputs Harness::inputs() const {
  const auto response = [&](unsigned bus) {
    return BusResponse{active(on_bus(bus, kWait)), active(on_bus(bus, kReadValid)),
                       sample(on_bus(bus, kReadData)).value};
  };
  return {response(0), response(1), sample(kIrq).value};
}

void Harness::drive(const Inputs& inputs) {
  drive(kIrq, inputs.irq);
  for (unsigned bus = 0; bus < buses_.size(); ++bus) {
    const BusResponse& response = bus == 0 ? inputs.instruction : inputs.data;
    drive(on_bus(bus, kWait), response.waitrequest);
    drive(on_bus(bus, kReadValid), response.readdatavalid);
    drive(on_bus(bus, kReadData), response.readdata);
  }
  instance_->settle();
}

}  // namespace n2sim::user_core
