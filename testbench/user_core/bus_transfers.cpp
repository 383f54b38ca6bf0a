// How the loads and stores on a bus are matched with the program's.
#include "testbench/user_core/bus_checker.h"

namespace n2sim::user_core {

void BusChecker::on_write(unsigned bus) {
  const Transfer seen = transfer(bus, true);
  if (!world_->running()) return;
  if (awaits_ == Awaits::data && exact_loads_ && harness_->active(on_bus(bus, kRead))) {
    extra_transfer(latest_number(), transfer(bus, reference_.planned().retired.load));
  } else if (awaits_ == Awaits::data) {
    on_data(seen);
  } else if (strays_ != 0 && tally_.discarded_fetches == 0) {
    fail_at_stray();
  } else {
    extra_transfer(latest_number(), seen);
  }
}

// A load, or on a bus that does not mark its fetches perhaps one of those.
[[gnu::noinline]] Word BusChecker::on_other_read(unsigned bus) {
  const Transfer seen = transfer(bus, false);
  const bool may_be_fetch = shares_bus_ && !marks_fetches_;
  if (!world_->running()) return kIdleData;
  const Address address = seen.address.value;
  const Step& step = reference_.planned();
  const bool loading = awaits_ == Awaits::data && step.retired.load;
  const bool runs_on = seen.address.is(last_fetch_) || seen.address.is(last_fetch_ + 4);
  if (loading && (step.a_unknown ? !(may_be_fetch && runs_on) : has_address(step, seen.address))) {
    return on_data(seen);
  }
  // Where a read strobe may last for longer than the load, a device is still read only once.
  if (!exact_loads_ && !last_.write && last_.cycle + 1 == now() &&
      seen.address.is(last_.address.value)) {
    last_.cycle = now();
    return last_.data.value;
  }
  if (may_be_fetch) {
    const Page* page = bus_->page(address);
    const bool is_code = page && (page->origins[Page::word_index(address)] & kLoadedCode) != 0;
    if (!loading || runs_on || is_code) {
      const Word word = serve_fetch(address);
      on_other_fetch({seen.address, word, now()});
      return word;
    }
  }
  if (exact_loads_ && (!shares_bus_ || !runs_on || loading)) {
    if (awaits_ == Awaits::data) return on_data(seen);
    strays_ != 0 ? fail_at_stray() : extra_transfer(latest_number(), seen);
    // It may be a fetch that lacks its mark.
    if (marks_fetches_ && seen.address.is(expected_)) note_outputs();
  } else if (loading && !odd_read_ && may_be_fetch) {
    odd_read_ = seen;
  }
  return bus_->fetch(address);  // which has no side effect
}

Word BusChecker::on_data(const Transfer& seen) {
  Step& step = reference_.planned();
  if (!ahead_.empty() && has_gone_past(step, seen)) [[unlikely]] {
    fail_without_transfer();
    return kIdleData;
  }
  if (!check(step, seen)) return kIdleData;
  const BusResponse response = bus_->access(request_of(seen), now());
  if (!complete(step, seen, response)) return kIdleData;
  last_ = seen;
  if (!seen.write) last_.data = {response.readdata};
  odd_read_.reset();
  finish_step();
  if (!ahead_.empty()) [[unlikely]]
    catch_up();
  return response.readdata;
}

// Whether the transfer is more likely that of a later instruction than a wrong one of this.
bool BusChecker::has_gone_past(const Step& step, const Transfer& seen) const {
  const bool fits = seen.write == step.retired.store && has_address(step, seen.address);
  const auto may_own_it = [&](const Fetch& fetch) {
    const Address address =
        reference_.registers().read(register_a(fetch.word)) + signed_imm16(fetch.word);
    return decode(fetch.word).accesses_memory() &&
           (marks_fetches_ || ahead_.size() > 1 || seen.address.is(address, data_mask_));
  };
  if (fits || step.a_unknown) return false;
  return detour() != nullptr ||
         (!overlaps_ && shares_bus_ && std::ranges::any_of(ahead_, may_own_it));
}

void BusChecker::catch_up() {
  overlaps_ = true;
  std::vector<Fetch> fetches;
  fetches.swap(ahead_);
  last_fetch_ = reference_.step(reference_.count() - 1).retired.pc;
  for (const Fetch& fetch : fetches) on_other_fetch(fetch);
}

// A fetch which shows that the core never meant to make the awaited load or store: it went to the
// handler, or took the branch before.
const BusChecker::Fetch* BusChecker::detour() const {
  const Step* before = reference_.count() == 0 ? nullptr : &reference_.step(reference_.count() - 1);
  for (const Fetch& fetch : ahead_) {
    if (fetch.address.is(expected_)) continue;
    const bool to_handler =
        core_->has(kIrq) && fetch.address.is(world_->setup.board->exception_vector);
    const bool to_target =
        before != nullptr && before->wrongly_taken_to(fetch.address.value, fetch_mask_);
    return to_handler || to_target ? &fetch : nullptr;
  }
  return nullptr;
}

void BusChecker::fail_without_transfer() {
  if (const Fetch* fetch = detour()) {
    return wrong_path(reference_.count(), fetch->cycle, "instr_address", fetch->address);
  }
  const Step& step = reference_.planned();
  // On an unmarked bus, a load from the wrong word of code looks like a fetch out of turn.
  if (!odd_read_ && step.retired.load && shares_bus_ && !marks_fetches_ && !overlaps_) {
    for (std::size_t i = 0; i + 1 < std::min<std::size_t>(ahead_.size(), 3) && !odd_read_; ++i) {
      if (ahead_[i + 1].address.is(expected_) && !ahead_[i].address.is(expected_)) {
        odd_read_ = {.address = ahead_[i].address, .lanes = {0b1111}, .cycle = ahead_[i].cycle};
      }
    }
  }
  if (odd_read_ && !check(step, *odd_read_)) return;
  missing_transfer(ahead_.empty() ? now() : ahead_.front().cycle);
}

}  // namespace n2sim::user_core
