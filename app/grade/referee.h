// Watches each instruction of a case: it counts entries and interrupts, and keeps the submission
// out of the harness.
#pragma once

#include <set>

#include "app/grade/stage.h"

namespace n2sim::grade {

class Referee : public Observer {
 public:
  static bool is_needed(const Case& test);

  // `world` must not have run yet.
  Referee(const Stage& stage, const World& world);

  void on_cycle(const CycleView& view) override;

  std::uint64_t interrupts() const { return interrupts_; }
  std::uint64_t entries(Address subroutine) const { return entries_.at(subroutine); }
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
  std::map<Address, std::uint64_t> entries_;
  std::optional<Diagnostic> foul_;

  std::set<Address> doors_;  // the harness's global labels
  std::vector<Call> calls_;  // that the lab's code has open
  std::multiset<Address> resume_points_;
  std::map<Address, Word> private_words_;  // as the harness left them
  Address last_break_ = 0;
};

}  // namespace n2sim::grade
