// One simulation of a user's core, from its reset on, with its buses timed as its port map says.
#pragma once

#include "testbench/bench/avalon_timing.h"
#include "testbench/user_core/user_core.h"

namespace n2sim::user_core {

// On the read data while no read is being answered, to catch a core that samples it then.
inline constexpr Word kIdleData = 0xdeadbeef;

// What a core puts on a port, with the bits that VHDL leaves undefined as 0.
struct Sample {
  Word value = 0;
  Word undefined = 0;

  bool is(Word expected, Word mask = ~Word{0}) const {
    return (((value ^ expected) | undefined) & mask) == 0;
  }
};

struct Conditions {
  Address exception_vector = 0;
  WaitStates waits;
  std::uint64_t seed = 0;
  bool random_state = false;

  static Conditions of(const Setup& setup) {
    return {setup.board->exception_vector, setup.wait_states, setup.seed, setup.random_state};
  }
};

// The usual timings, with no wait states and in Verilog, each of which has a loop of its own.
enum class Timing {
  any,
  one_bus,   // with requests that come from registers: the presets of courses
  two_buses  // with a retirement port, and both answered in the same cycle
};

// Every member that clocks the core throws hdl::CoreFailure if the simulation stops.
class Harness {
 public:
  Harness(const UserCore& core, const Conditions& conditions, bool internals = false);

  hdl::Instance& instance() { return *instance_; }

  // A role that the core has no port for reads as 0, or as all ones if it enables something.
  Sample sample(Role role) const { return {bits(role), static_cast<Word>(*pins_[role].undefined)}; }
  // All that there is to a sample in Verilog, which leaves nothing undefined.
  Word bits(Role role) const { return static_cast<Word>(*pins_[role].value) ^ pins_[role].flip; }
  bool active(Role role) const {
    const Sample level = sample(role);
    return level.value != 0 && level.undefined == 0;
  }
  Sample address(unsigned bus) const {
    const Sample raw = sample(on_bus(bus, kAddress));
    const unsigned shift = buses_[bus].address_shift;
    return {raw.value << shift, raw.undefined << shift};
  }

  void set_irq(Word lines) { drive(kIrq, lines); }

  Timing timing() const { return timing_; }
  // The first cycle with an undefined write strobe. One that has never yet had a value is taken for
  // a flip-flop that powers up idle.
  std::optional<Cycle> undefined_write() const { return undefined_write_; }

  // One clock cycle. The client gets the transfers that are accepted in it:
  //   Word on_read(unsigned bus), void on_write(unsigned bus), and with a retirement port
  //   void before_edge()
  // Cycles with no transfer may follow in the same call, which then moves `now` on to the last of
  // them. The client says how far that may go: Cycle last_unwatched_cycle().
  template <Timing kTiming, class Client>
  [[gnu::always_inline]] void tick(Client& client, Cycle& now) {
    if constexpr (kTiming == Timing::one_bus) {
      tick_one_bus(client);
    } else if constexpr (kTiming == Timing::two_buses) {
      tick_two_buses(client);
    } else {
      tick_any(client, now);
    }
  }

  // What is being driven, with a single bus as the instruction bus; and the same again, settled.
  Inputs inputs() const;
  void drive(const Inputs& inputs);

 private:
  static constexpr unsigned kSlots = 8;
  static_assert(kSlots > BusFormat::kMaxLatency + 1);

  struct Pin {
    hdl::Value* value = nullptr;
    const hdl::Value* undefined = nullptr;
    Word flip = 0;
  };
  struct BusState {
    unsigned latency = 0;
    unsigned address_shift = 0;
    bool may_delay = false;
    AvalonTiming avalon;
    Cycle last_due = 0;
    // By the cycle in which the data is due.
    std::array<std::optional<Word>, kSlots> in_flight;
  };

  template <class Client>
  [[gnu::always_inline]] void tick_one_bus(Client& client) {
    Word word = kIdleData;
    if (bits(kWrite) != 0) {
      client.on_write(0);
    } else if (bits(kRead) != 0) {
      word = client.on_read(0);
    }
    *pins_[kReadData].value = buses_[0].latency == 0 ? word : std::exchange(due_next_, word);
    client.before_edge();
    instance_->cycle();
  }

  template <class Client>
  [[gnu::always_inline]] void tick_two_buses(Client& client) {
    *pins_[kReadData].value = bits(kRead) != 0 ? client.on_read(0) : kIdleData;
    *pins_[on_bus(1, kReadData)].value = kIdleData;
    instance_->settle();
    if (bits(on_bus(1, kWrite)) != 0) {
      client.on_write(1);
    } else if (bits(on_bus(1, kRead)) != 0) {
      *pins_[on_bus(1, kReadData)].value = client.on_read(1);
      instance_->settle();
    }
    client.before_edge();
    instance_->rise();
  }

  template <class Client>
  [[gnu::always_inline]] void tick_any(Client& client, Cycle& now) {
    deliver(0, now);
    if (two_buses_) deliver(1, now);
    // A data request may follow from the instruction that is fetched in the same cycle.
    const bool fetch_first = combinational_ && two_buses_ && buses_[0].latency == 0;
    if (combinational_ && (!fetch_first || waits_)) instance_->settle();
    bool unsettled = answer(client, 0, now) || !combinational_;
    if (fetch_first) {
      instance_->settle();
      unsettled = false;
    }
    if (two_buses_) unsettled |= answer(client, 1, now);
    if (unsettled && combinational_ && retires_) {
      instance_->settle();
      unsettled = false;
    }
    client.before_edge();
    if (idling_ && !undefined_write_) return coast(now, client.last_unwatched_cycle());
    unsettled ? instance_->cycle() : instance_->rise();
  }

  void choose_timing(const UserCore& core);
  void reset();
  void coast(Cycle& now, Cycle last);
  void drive(Role role, Word value) { *pins_[role].value = value ^ pins_[role].flip; }

  [[gnu::always_inline]] void deliver(unsigned bus, Cycle now) {
    if (buses_[bus].latency == 0) {
      *pins_[on_bus(bus, kReadData)].value = kIdleData;
      return;
    }
    std::optional<Word>& due = buses_[bus].in_flight[now % kSlots];
    drive(on_bus(bus, kReadData), due.value_or(kIdleData));
    drive(on_bus(bus, kReadValid), due.has_value());
    due.reset();
  }

  // Whether an input may have changed.
  template <class Client>
  [[gnu::always_inline]] bool answer(Client& client, unsigned bus, Cycle now) {
    const bool reads = active(on_bus(bus, kRead));
    const bool writes = active(on_bus(bus, kWrite));
    BusState& state = buses_[bus];
    if (bus == (two_buses_ ? 1U : 0U)) {
      const bool defined = sample(on_bus(bus, kWrite)).undefined == 0;
      if (!defined && write_was_defined_ && !undefined_write_) undefined_write_ = now;
      write_was_defined_ |= defined;
    }
    bool late = false;
    if (waits_) [[unlikely]] {
      const BusNoise noise =
          conditions_.waits.random ? BusNoise::at(conditions_.seed, bus, now) : BusNoise{};
      const bool wait = state.avalon.waitrequest(reads || writes, conditions_.waits, noise);
      drive(on_bus(bus, kWait), wait);
      if (wait) return true;
      late = noise.delay_data && state.may_delay;
    }
    if (writes) {
      client.on_write(bus);
    } else if (reads) {
      const Word word = client.on_read(bus);
      if (state.latency == 0) {
        drive(on_bus(bus, kReadData), word);
        return true;
      }
      state.last_due = std::max(state.last_due + 1, now + state.latency + (late ? 1 : 0));
      state.in_flight[state.last_due % kSlots] = word;
    }
    return waits_;
  }

  std::unique_ptr<hdl::Instance> instance_;
  std::array<Pin, kRoleCount> pins_;
  std::array<BusState, 2> buses_;
  Timing timing_ = Timing::any;
  Word due_next_ = kIdleData;  // with Timing::one_bus
  std::optional<hdl::Idling> idling_;
  bool write_was_defined_ = false;
  std::optional<Cycle> undefined_write_;
  bool two_buses_;
  bool combinational_;
  bool retires_;
  bool waits_;
  Conditions conditions_;
  std::unique_ptr<std::array<hdl::Value, kRoleCount>> absent_;
};

}  // namespace n2sim::user_core
