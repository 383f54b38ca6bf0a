#include "testbench/user_core/trials.h"

#include "testbench/user_core/words.h"

namespace n2sim::user_core {
namespace {

constexpr Address kScratch = 0x100;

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
        harness_->tick(*this, now_, now_ < from_ ? irq : 0);
      }
    } catch (const hdl::CoreFailure&) {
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
    if (now_ < from_ || std::exchange(last_store_, address) == address) return;
    stores.push_back(harness_->sample(on_bus(bus, kWriteData)));
  }

  void before_edge() {}

  std::vector<Sample> stores;
  Address last_fetch = 0;

 private:
  const Trials& trials_;
  Cycle from_;
  Address address_;
  std::span<const Word> code_;
  std::optional<Harness> harness_;
  Cycle now_ = 0;
  std::size_t next_read_ = 0;
  std::optional<Address> last_store_;  // a write strobe may last more than a cycle
};

}  // namespace

bool Trials::runs_word(Cycle cycle, Address address) const {
  const std::array code{store_word(Reg::zero, kScratch)};
  Trial trial(*this, cycle, address, code);
  trial.run(1);
  return !trial.stores.empty();
}

std::optional<std::array<Sample, 2>> Trials::registers(Cycle cycle, Address address, Reg a,
                                                       Reg b) const {
  // The last two stores show that stores can be believed, even where r0 is not 0.
  constexpr Word kMarker = 0x5a5;
  const Reg spare = a == Reg::r4 || b == Reg::r4 ? Reg::at : Reg::r4;
  const std::array code{
      store_word(a, kScratch), store_word(b, kScratch + 4), store_word(Reg::zero, kScratch + 8),
      with_immediate(bits_of("addi"), spare, Reg::zero, kMarker), store_word(spare, kScratch + 12)};
  Trial trial(*this, cycle, address, code);
  trial.run(4);
  const std::vector<Sample>& stores = trial.stores;
  if (stores.size() != 4 || !stores[3].is(stores[2].value + kMarker)) return std::nullopt;
  return std::array{stores[0], stores[1]};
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

}  // namespace n2sim::user_core
