// Strength 3: only the memory bus shows what the core does. Its fetches must include the program's
// in order, and its loads and stores must be the program's, in order.
#pragma once

#include "testbench/user_core/follower.h"

namespace n2sim::user_core {

class BusChecker final : public Follower {
 public:
  static constexpr Timing kUsualTiming = Timing::one_bus;

  BusChecker(SharedCore core, const World& world);

  std::uint64_t run(World& world, Bus& bus, Observer* observer) override;
  [[gnu::always_inline]] inline Word on_read(unsigned bus);
  void on_write(unsigned bus);
  void before_edge() {}

  void on_timeout();

 private:
  static constexpr unsigned kMaxStrays = 16;
  static constexpr Cycle kSilence = 40;

  enum class Awaits { fetch, data, silence };

  struct Fetch {
    Sample address;
    Word word = 0;
    Cycle cycle = 0;
    bool prompt = true;  // it did not have to wait for an earlier load or store
  };

  // Fetches
  std::uint64_t latest_number() const;
  [[gnu::always_inline]] inline Word on_fetch(Sample address);
  [[gnu::always_inline]] inline void take(const Fetch& fetch);
  void take_unusual(Step& step);
  void finish_step();
  void take_late(const Fetch& fetch);
  void on_other_fetch(const Fetch& fetch);
  void note_repeat();
  bool goes_round() const;
  bool takes_interrupt();
  void on_stray(const Fetch& fetch);
  bool may_fetch_again(Sample address) const;
  bool only_ran_ahead() const;
  void fail_at_stray();

  // Loads and stores
  Word on_other_read(unsigned bus);
  Word on_data(const Transfer& seen);
  bool has_gone_past(const Step& step, const Transfer& seen) const;
  void catch_up();
  const Fetch* detour() const;
  void fail_without_transfer();

  bool marks_fetches_;
  bool shares_bus_;
  bool exact_loads_;
  Awaits awaits_ = Awaits::fetch;
  Address expected_ = 0;  // the next fetch
  Address last_fetch_ = ~Address{0};
  Transfer last_{.cycle = kNever - 1};

  unsigned repeats_ = 0;     // of a fetch, since the last progress
  Cycle repeats_until_ = 0;  // the deadline that they were counted under
  Cycle first_repeat_ = 0;
  Cycle latest_repeat_ = 0;

  unsigned strays_ = 0;  // since the last fetch that was needed
  Fetch first_stray_;
  Sample latest_stray_;
  std::vector<Fetch> ahead_;          // made while a load or store is awaited
  bool overlaps_ = false;             // the core has been seen to do that
  std::optional<Transfer> odd_read_;  // neither the awaited load nor like a fetch
};

}  // namespace n2sim::user_core
