// Watches each instruction of a case: it counts entries and interrupts, and keeps the submission
// out of the harness.
#pragma once

#include <set>

#include "app/grade/stage.h"

namespace n2sim::grade {

class Referee : public Observer {
 public:
  struct Entries {
    Address end = 0;  // where the next subroutine starts
    std::uint64_t count = 0;
    // Branches from within to its start: a loop, or just as well a tail call to itself.
    std::uint64_t repeats = 0;
  };

  static bool is_needed(const Case& test);

  // `world` must not have run yet.
  Referee(const Stage& stage, World& world);

  void on_cycle(const CycleView& view) override;

  std::uint64_t interrupts() const { return interrupts_; }
  const Entries& entries(Address subroutine) const { return entries_.at(subroutine); }
  const std::optional<Diagnostic>& foul() const { return foul_; }  // the first
  // Whether the harness has called the submission, or been interrupted, and not got control back.
  bool harness_waits() const;

 private:
  struct Call {
    Address return_address = 0;
    bool reached_submission = false;
  };

  void count_entry(const Retirement& retired);
  void follow_harness(const Retirement& retired);
  void follow_submission(const Retirement& retired);
  void check_entry(const Retirement& retired);
  void check_private_words(Address pc);
  bool comes_back(Address target);
  void call_foul(Address pc, std::string message);

  const Stage& stage_;
  const World& world_;
  std::uint64_t interrupts_ = 0;
  std::map<Address, Entries> entries_;
  std::optional<Diagnostic> foul_;

  std::set<Address> doors_;  // the harness's global labels
  std::vector<Call> calls_;  // that the lab's code has open
  std::multiset<Address> resume_points_;
  std::map<Address, Word> private_words_;  // as the harness left them
  Address last_break_ = 0;
};

}  // namespace n2sim::grade
