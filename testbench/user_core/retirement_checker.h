// Strength 2: each instruction is compared as it retires. The bench answers the buses at once, and
// keeps each load and store until its instruction comes.
#pragma once

#include "testbench/user_core/follower.h"

namespace n2sim::user_core {

class RetirementChecker final : public Follower {
 public:
  static constexpr Timing kUsualTiming = Timing::two_buses;

  RetirementChecker(SharedCore core, const World& world);

  std::uint64_t run(World& world, Bus& bus, Observer* observer) override;
  [[gnu::always_inline]] inline Word on_read(unsigned bus);
  void on_write(unsigned bus);
  [[gnu::always_inline]] inline void before_edge();
  void on_timeout();

 private:
  static constexpr std::size_t kMaxUnclaimed = 32;

  struct Record {
    Sample pc, reg, value, instruction, next_pc, cause;
    Cycle cycle = 0;
  };
  struct Access {
    Transfer seen;
    bool mapped = false;  // if not, it is made only once it is known to be the program's fault
    BusResponse response;
  };

  // Records
  [[gnu::always_inline]] inline bool take_plainly();
  [[gnu::always_inline]] inline bool has_plain_access(Step& step) const;
  [[gnu::always_inline]] inline bool more_ports_agree(const Retirement& retired) const;
  void take_in_turn();
  [[gnu::always_inline]] inline Record record() const;
  [[gnu::always_inline]] inline Word on_fetch();
  Word expected_word();
  bool take(const Record& seen);
  bool follow_elsewhere(const Record& seen);
  bool accept_word(const Record& seen, Word& word);
  bool take_unusual(Step& step, const Record& seen);
  void follow_guess(Step& step, const Record& seen);
  [[gnu::always_inline]] inline bool check_result(Step& step, const Record& seen);
  bool check_result_closely(const Step& step, const Record& seen, bool value_right,
                            bool goes_right);

  // Loads and stores
  Access& make_access(unsigned bus, bool write);
  bool matters(const Access& access) const;
  void blame_extra(const Access& access);
  bool all_claimed(Cycle before);
  bool find_access(const Step& step);
  bool claim_access(Step& step);

  bool exact_loads_;
  bool is_verilog_;
  bool has_more_ports_;  // than the four that every retirement port has
  Address pc_mask_;
  Cycle previous_cycle_ = 0;  // of the latest retirement
  std::deque<Access> accesses_;
  std::deque<Record> records_;         // behind one whose access has not come
  std::array<Address, 64> fetched_{};  // lately; inverted, so that 0 is none
  std::optional<Address> guessed_other_way_;
  std::uint64_t guessed_step_ = 0;
};

}  // namespace n2sim::user_core
