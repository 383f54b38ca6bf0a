// Strength 3: only the memory bus shows what the core does. Its fetches must include the program's
// in order, and its loads and stores must be the program's, in order.
#include <fmt/core.h>

#include "testbench/user_core/follower.h"

namespace n2sim::user_core {
namespace {

class BusChecker final : public Follower {
 public:
  BusChecker(SharedCore core, const World& world)
      : Follower(std::move(core), world),
        marks_fetches_(core_->has(kFetch)),
        shares_bus_(core_->map.bus_count == 1),
        exact_loads_(core_->loads_are_exact()) {}

  std::uint64_t run(World& world, Bus& bus, Observer* observer) override {
    return run_quantum(*this, world, bus, observer);
  }

  [[gnu::always_inline]] Word on_read(unsigned bus) {
    const Sample address = harness_->address(bus);
    const bool is_fetch =
        bus == 0 &&
        (marks_fetches_ ? harness_->active(kFetch)
                        : !shares_bus_ || (awaits_ == Awaits::fetch && address.is(expected_)));
    const Word word = is_fetch ? on_fetch(address) : on_other_read(bus);
    stimulus_.add_read(word, now());
    return word;
  }

  void on_write(unsigned bus) {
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

  void before_edge() {}

  void on_timeout() {
    if (awaits_ == Awaits::silence) return finish_step();
    if (awaits_ == Awaits::fetch) {
      if (strays_ != 0 && !only_ran_ahead()) return fail_at_stray();
      return hang(fmt::format("the fetch of {:#010x}", expected_));
    }
    if (odd_read_ || ahead_.size() > 1 || detour() != nullptr) return fail_without_transfer();
    const Retirement& retired = reference_.planned().retired;
    hang(fmt::format("its {} {:#010x}", retired.store ? "write to" : "read from",
                     retired.address & data_mask_));
  }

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

  std::uint64_t latest_number() const {
    return holding_ || reference_.count() == 0 ? reference_.count() : reference_.count() - 1;
  }

  [[gnu::always_inline]] Word on_fetch(Sample address) {
    const Word word = serve_fetch(address.value);
    if (awaits_ == Awaits::fetch && address.is(expected_) && world_->running()) [[likely]] {
      take({address, word, now()});
    } else {
      on_other_fetch({address, word, now()});
    }
    return word;
  }

  // The core has turned to the next instruction, and so has done the one before.
  [[gnu::always_inline]] void take(const Fetch& fetch) {
    tally_.discarded_fetches += std::exchange(strays_, 0);
    last_fetch_ = fetch.address.value;
    if (holding_) {
      if (must_see_again(reference_.planned())) return;
      retire();
      if (!world_->running()) return;
    }
    Step& step = reference_.plan(fetch.word, fetch.cycle);
    step.prompt = fetch.prompt;
    holding_ = true;
    note_progress();
    expected_ = step.retired.next_pc & fetch_mask_;
    if (step.retired.load || step.retired.store) {
      awaits_ = Awaits::data;
    } else if (step.retired.cause != Cause::none || step.a_unknown || step.b_unknown) [[unlikely]] {
      take_unusual(step);
    }
  }

  void take_unusual(Step& step) {
    if (step.retired.cause == Cause::breakpoint && core_->map.break_stops) {
      awaits_ = Awaits::silence;
      deadline_ = now() + kSilence;
    } else if (step.retired.cause != Cause::none) {
      finish_step();  // with no handler this ends the run, whatever the core would make of it
    } else if (ends_at_unknown_jump(step)) {
      holding_ = false;
    } else if (step.is_conditional()) {
      note_guess(step);
      note_unknown_value(step);
    }
  }

  [[gnu::noinline]] void finish_step() {
    retire();
    holding_ = false;
    awaits_ = Awaits::fetch;
    expected_ = reference_.pc() & fetch_mask_;
  }

  [[gnu::noinline]] void take_late(const Fetch& fetch) { take(fetch); }

  [[gnu::noinline]] void on_other_fetch(const Fetch& fetch) {
    if (!world_->running()) return;
    if (awaits_ == Awaits::fetch && fetch.address.is(expected_)) return take_late(fetch);
    if (fetch.address.is(last_fetch_)) return;  // a read strobe may last for several cycles
    last_fetch_ = fetch.address.value;
    if (fetch.address.is(world_->setup.board->exception_vector) && takes_interrupt()) {
      return take_late(fetch);
    }
    if (awaits_ == Awaits::data) {
      ahead_.push_back({fetch.address, fetch.word, fetch.cycle, false});
      if (odd_read_ || ahead_.size() > kMaxStrays) fail_without_transfer();
      return;
    }
    Step& held = reference_.planned();
    if (holding_ && held.is_conditional() && held.operands_unknown() &&
        fetch.address.is(held.other_way(), fetch_mask_)) {
      held.retired.next_pc = held.other_way();
      return take_late(fetch);
    }
    on_stray(fetch);
  }

  bool takes_interrupt() {
    if (awaits_ == Awaits::silence || !ahead_.empty() || booting()) return false;
    const bool replaces_held = holding_ && core_->map.interrupts_after_fetch && may_interrupt();
    if (!replaces_held) {
      if (awaits_ == Awaits::data) return false;
      // The instruction before may be the one that allows it.
      ControlRegisters after = reference_.control();
      const Step& held = reference_.planned();
      if (holding_) after.commit(held.control().action, held.retired.instruction, held.a);
      if (!core_->has(kIrq) || !after.interrupt_pending(recent_irq())) return false;
      if (holding_) finish_step();
      if (!world_->running()) return false;
      reference_.plan(program_word(reference_.pc()), now()).prompt = false;
    }
    reference_.raise(reference_.planned(), Cause::interrupt);
    finish_step();
    return world_->running();
  }

  // A fetch that the program has no need of: the core is guessing, or has gone wrong.
  void on_stray(const Fetch& fetch) {
    // Of a word that was only fetched ahead and a jump, the jump is the one to report.
    if (strays_ == 0 || (only_ran_ahead() && !fetch.address.is(latest_stray_.value + 4)))
      first_stray_ = fetch;
    ++strays_;
    latest_stray_ = fetch.address;
    if (strays_ > kMaxStrays) return fail_at_stray();
    const Step* before = latest_step();
    const Opcode opcode = before == nullptr ? kRTypeOp : opcode_of(before->retired.instruction);
    if (core_->discards_after[opcode] || !fetch.prompt || !Stimulus::reaches(now()) ||
        may_fetch_again(fetch.address))
      return;
    const Trials trials{*core_, Conditions::of(world_->setup), stimulus_};
    if (trials.runs_word(now(), fetch.address.value)) {
      first_stray_ = fetch;
      fail_at_stray();
    } else {
      core_->discards_after.set(opcode);
    }
  }

  // A pipeline that has fetched the right words by luck may flush them, and fetch them again.
  bool may_fetch_again(Sample address) const {
    constexpr std::uint64_t kDeepest = 8;
    bool is_recent = false;
    bool fetches_ahead = tally_.discarded_fetches != 0 || core_->discards_after.any();
    const std::uint64_t latest = latest_number();
    for (std::uint64_t i = latest - std::min(latest, kDeepest); i <= latest; ++i) {
      const Step& step = reference_.step(i);
      is_recent |= address.is(step.retired.pc, fetch_mask_);
      fetches_ahead |= address.is(step.retired.pc + 4, fetch_mask_) &&
                       step.control().pc_source != PcSource::next;
    }
    return is_recent && fetches_ahead;
  }

  // A core that is stuck may still hold its next address on the bus.
  bool only_ran_ahead() const {
    return strays_ == 1 && holding_ && latest_stray_.is(latest_step()->retired.pc + 4);
  }

  void fail_at_stray() {
    wrong_path(latest_number(), first_stray_.cycle, "instr_address", first_stray_.address);
  }

  // A load, or on a bus that does not mark its fetches perhaps one of those.
  [[gnu::noinline]] Word on_other_read(unsigned bus) {
    const Transfer seen = transfer(bus, false);
    const bool may_be_fetch = shares_bus_ && !marks_fetches_;
    if (!world_->running()) return kIdleData;
    const Address address = seen.address.value;
    const Step& step = reference_.planned();
    const bool loading = awaits_ == Awaits::data && step.retired.load;
    const bool runs_on = seen.address.is(last_fetch_) || seen.address.is(last_fetch_ + 4);
    if (loading &&
        (step.a_unknown ? !(may_be_fetch && runs_on) : has_address(step, seen.address))) {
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
    } else if (loading && !odd_read_ && may_be_fetch) {
      odd_read_ = seen;
    }
    return bus_->fetch(address);  // which has no side effect
  }

  Word on_data(const Transfer& seen) {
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
  bool has_gone_past(const Step& step, const Transfer& seen) const {
    const bool fits = seen.write == step.retired.store && has_address(step, seen.address);
    const auto moves_data = [](const Fetch& fetch) { return decode(fetch.word).accesses_memory(); };
    if (fits || step.a_unknown) return false;
    return detour() != nullptr ||
           (!overlaps_ && shares_bus_ && std::ranges::any_of(ahead_, moves_data) &&
            (marks_fetches_ || ahead_.size() > 1));
  }

  void catch_up() {
    overlaps_ = true;
    std::vector<Fetch> fetches;
    fetches.swap(ahead_);
    last_fetch_ = reference_.step(reference_.count() - 1).retired.pc;
    for (const Fetch& fetch : fetches) on_other_fetch(fetch);
  }

  // A fetch which shows that the core never meant to make the awaited load or store: it went to the
  // handler, or took the branch before.
  const Fetch* detour() const {
    const Step* before =
        reference_.count() == 0 ? nullptr : &reference_.step(reference_.count() - 1);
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

  void fail_without_transfer() {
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

  bool marks_fetches_;
  bool shares_bus_;
  bool exact_loads_;
  Awaits awaits_ = Awaits::fetch;
  Address expected_ = 0;  // the next fetch
  Address last_fetch_ = ~Address{0};
  Transfer last_{.cycle = kNever - 1};

  unsigned strays_ = 0;  // since the last fetch that was needed
  Fetch first_stray_;
  Sample latest_stray_;
  std::vector<Fetch> ahead_;          // made while a load or store is awaited
  bool overlaps_ = false;             // the core has been seen to do that
  std::optional<Transfer> odd_read_;  // neither the awaited load nor like a fetch
};

}  // namespace

std::unique_ptr<Cores> make_bus_checker(SharedCore core, const World& world) {
  return std::make_unique<BusChecker>(std::move(core), world);
}

}  // namespace n2sim::user_core
