// Follows each value from instruction to instruction, to find a result that a loop makes within
// one call and that recursion then only hands on. Each call is a level with a number of its own.
#pragma once

#include <set>
#include <unordered_map>
#include <vector>

#include "testbench/bench/observer.h"
#include "testbench/calls/monitor.h"

namespace n2sim::grade {

class Lineage : public Observer {
 public:
  explicit Lineage(const calls::Monitor& monitor) : monitor_(monitor) {}

  void on_cycle(const CycleView& view) override;

  // An instruction of the loop that made the register's value, if no other level had a hand in it
  // or ran a loop of its own.
  std::optional<Address> lone_loop_behind(Reg reg) const;

 private:
  static constexpr std::uint64_t kNoLevel = ~std::uint64_t{0};

  struct History {
    std::uint64_t level = kNoLevel;  // at which it was last computed, rather than copied
    bool spans_levels = false;
    std::uint64_t makers = 0;  // a bit for each instruction, by its address modulo 64 words
    std::optional<Address> loop;
  };

  History& history_of(Reg reg) { return registers_.at(number(reg)); }
  bool is_from_elsewhere(const History& history) const;
  void follow(const Retirement& retired);
  void compare(Reg a, Reg b);
  History computed(const Retirement& retired);
  History derived(const Retirement& retired, Reg a, Reg b);

  const calls::Monitor& monitor_;
  std::vector<std::uint64_t> open_levels_{0};
  std::uint64_t calls_ = 0;
  std::array<History, kRegisterCount> registers_;
  std::unordered_map<Address, History> memory_;
  std::set<std::uint64_t> looping_levels_;
};

}  // namespace n2sim::grade
