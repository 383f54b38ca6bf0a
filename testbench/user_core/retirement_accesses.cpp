// How loads and stores wait for the instructions that claim them.
#include "testbench/user_core/retirement_checker.h"

namespace n2sim::user_core {

void RetirementChecker::on_write(unsigned bus) { make_access(bus, true); }

RetirementChecker::Access& RetirementChecker::make_access(unsigned bus, bool write) {
  if (accesses_.size() > kMaxUnclaimed) [[unlikely]] {
    const Access& oldest = accesses_.front();
    if (!matters(oldest)) {
      accesses_.pop_front();
    } else if (previous_cycle_ > oldest.seen.cycle) {  // with no retirement since, it may be a hang
      blame_extra(oldest);
    }
  }
  Access& access = accesses_.emplace_back(Access{transfer(bus, write)});
  const Address address = access.seen.address.value;
  const auto holds = [&](const DeviceBlock& block) { return block.region.contains(address); };
  access.mapped = world_->running() && access.seen.address.undefined == 0 &&
                  (bus_->page(address) || std::ranges::any_of(world_->setup.board->blocks, holds));
  access.response = access.mapped ? bus_->access(request_of(access.seen), now())
                                  : BusResponse{.readdata = kIdleData};
  return access;
}

bool RetirementChecker::matters(const Access& access) const {
  return access.seen.write || exact_loads_;
}

void RetirementChecker::blame_extra(const Access& access) {
  std::uint64_t number = reference_.count() - std::min<std::uint64_t>(reference_.count(), 1);
  while (number > reference_.oldest() && reference_.step(number - 1).cycle > access.seen.cycle)
    --number;
  // One that lies just behind a jump should have been cancelled by it.
  if (number > reference_.oldest()) {
    const Retirement& before = reference_.step(number - 1).retired;
    const auto moves_data = [&](Address at) { return decode(program_word(at)).accesses_memory(); };
    if (before.next_pc != before.pc + 4 && (moves_data(before.pc + 4) || moves_data(before.pc + 8)))
      --number;
  }
  extra_transfer(number, access.seen);
}

// Whether every access before that cycle has been some instruction's. If not, the run has failed.
bool RetirementChecker::all_claimed(Cycle before) {
  for (const Access& access : accesses_) {
    if (matters(access) && access.seen.cycle < before) return blame_extra(access), false;
  }
  return true;
}

bool RetirementChecker::find_access(const Step& step) {
  const auto fits = [&](const Access& access) {
    return matters(access) || (step.retired.load && has_address(step, access.seen.address));
  };
  if (!exact_loads_) [[unlikely]] {
    const auto found = std::ranges::find_if(accesses_, fits);
    if (found == accesses_.end()) return false;
    accesses_.erase(accesses_.begin(), found);
  }
  return !accesses_.empty();
}

bool RetirementChecker::claim_access(Step& step) {
  const Access access = accesses_.front();
  accesses_.pop_front();
  const Transfer& seen = access.seen;
  const bool fits = seen.write == step.retired.store && has_address(step, seen.address);
  if (!fits && !step.a_unknown) [[unlikely]] {
    const auto is_right = [&](const Access& later) {
      return has_address(step, later.seen.address);
    };
    if (seen.cycle < previous_cycle_ && std::ranges::any_of(accesses_, is_right))
      return blame_extra(access), false;
    if (seen.cycle > step.cycle) return missing_transfer(step.cycle), false;
  }
  return check(step, seen) &&
         complete(step, seen,
                  access.mapped ? access.response : bus_->access(request_of(seen), now()));
}

}  // namespace n2sim::user_core
