#include "testbench/user_core/trials.h"

#include <fmt/core.h>

#include "testbench/user_core/words.h"

namespace n2sim::user_core {
namespace {

constexpr Address kScratch = 0x100;

struct Store {
  Address address;
  Sample data;
};

// From `from` on, `code` lies at `address`, and every other word is a branch to itself.
class Trial {
 public:
  Trial(const Trials& trials, Cycle from, Address address, std::span<const Word> code)
      : trials_(trials), from_(from), address_(address), code_(code) {}

  void run(std::size_t stores_wanted) {
    constexpr Cycle kCyclesPerWord = 40;
    const Cycle end =
        from_ + (code_.size() + 1) * (kCyclesPerWord + Cycle{4} * trials_.conditions.waits.fixed);
    const auto& changes = trials_.stimulus.irq_changes();
    auto change = changes.begin();
    Word irq = 0;
    try {
      harness_.emplace(trials_.core, trials_.conditions);
      for (; now_ < end && stores.size() < stores_wanted; ++now_) {
        if (change != changes.end() && change->first == now_) irq = (change++)->second;
        harness_->set_irq(now_ < from_ ? irq : 0);
        next_change_ = std::min(change != changes.end() ? change->first : end, end);
        harness_->tick<Timing::any>(*this, now_);
      }
    } catch (const hdl::CoreFailure&) {  // NOLINT(bugprone-empty-catch)
      // A copy that stops has told all that it will.
    }
  }

  Word on_read(unsigned bus) {
    const std::vector<Word>& given = trials_.stimulus.reads();
    if (now_ < from_) return next_read_ < given.size() ? given[next_read_++] : 0;
    last_fetch = bus == 0 ? harness_->address(0).value : last_fetch;
    const Word index = ((last_fetch - address_) & trials_.core.address_mask(0)) / 4;
    return index < code_.size() ? code_[index] : branch_word(0, 0);
  }

  void on_write(unsigned bus) {
    const Address address = harness_->address(bus).value;
    // A write strobe may last for more than a cycle.
    if (now_ < from_ || (!stores.empty() && stores.back().address == address)) return;
    stores.push_back({address, harness_->sample(on_bus(bus, kWriteData))});
  }

  void before_edge() {}
  Cycle last_unwatched_cycle() const { return next_change_ - 1; }

  std::vector<Store> stores;
  Address last_fetch = 0;

 private:
  const Trials& trials_;
  Cycle from_;
  Address address_;
  std::span<const Word> code_;
  std::optional<Harness> harness_;
  Cycle now_ = 0;
  Cycle next_change_ = 0;
  std::size_t next_read_ = 0;
};

}  // namespace

bool Trials::runs_word(Cycle cycle, Address address) const {
  const std::array code{store_word(Reg::zero, kScratch)};
  Trial trial(*this, cycle, address, code);
  trial.run(1);
  return !trial.stores.empty();
}

Glimpse Trials::registers(Cycle cycle, Address address, Reg a, Reg b) const {
  // Two values a known step apart show that the stores can be believed, even if r0 is not 0.
  constexpr Word kStep = 0x5a4;
  std::vector<Reg> spares{Reg::at, Reg::r4, Reg::r5, Reg::et};
  std::erase_if(spares, [&](Reg reg) { return reg == a || reg == b; });
  const std::array code{with_immediate(bits_of("addi"), spares[0], Reg::zero, kStep),
                        with_immediate(bits_of("addi"), spares[1], spares[0], kStep),
                        store_word(a, kScratch),
                        store_word(b, kScratch + 4),
                        with_immediate(bits_of("stw"), Reg::zero, spares[1], 0),
                        store_word(spares[0], kScratch + 8),
                        store_word(spares[1], kScratch + 12)};
  Trial trial(*this, cycle, address, code);
  trial.run(5);
  const std::vector<Store>& stores = trial.stores;
  if (stores.size() != 5) return {};
  const Word first = stores[3].data.value;
  if (!stores[4].data.is(first + kStep))
    return {.stores_wrong_data = stores[2].address == 2 * kStep};
  const auto value = [&](Reg reg, const Store& store) {
    return reg == Reg::zero && first != kStep ? Sample{first - kStep} : store.data;
  };
  return {std::array{value(a, stores[0]), value(b, stores[1])}};
}

bool starts_up(const UserCore& core) {
  constexpr Address kFar = 0x400;
  const std::array code{store_word(Reg::zero, kScratch), branch_word(4, kFar)};
  const Stimulus none;
  const Trials trials{core, {}, none};
  Trial trial(trials, 0, 0, code);
  trial.run(1);
  return !trial.stores.empty() || trial.last_fetch - kFar < 0x20;
}

std::optional<std::string> change_that_starts(const UserCore& core) {
  if (starts_up(core)) return std::nullopt;
  UserCore changed = core;
  PortName& reset = changed.map.ports[kReset];
  reset.active_low = !reset.active_low;
  if (starts_up(changed))
    return fmt::format("reset = \"{}{}\"", reset.active_low ? "!" : "", reset.name);
  changed.map = core.map;
  for (unsigned latency = 0; latency <= BusFormat::kMaxLatency; ++latency) {
    changed.map.buses[0].latency = latency;
    if (starts_up(changed)) return fmt::format("latency = {}", latency);
  }
  return std::nullopt;
}

}  // namespace n2sim::user_core
