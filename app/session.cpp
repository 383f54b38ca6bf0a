#include "app/session.h"

#include <iostream>

#include "app/options.h"

namespace n2sim {
namespace {

using namespace std::chrono_literals;

// Short enough that Ctrl-C and typing feel immediate, even at pin level.
constexpr Cycle kSlice = Cycle{1} << 18;
constexpr Cycle kWatchedSlice = Cycle{1} << 14;

class Driver {
 public:
  explicit Driver(const Session& session)
      : session_(session),
        world_(session.run.world),
        watcher_(session.watcher),
        limit_(session.max_cycles.value_or(kDefaultMaxCycles)) {}

  void run() {
    if (watcher_ != nullptr) watcher_->on_replay(session_.run);
    // With nobody left to read the output, as after `| head`, there is no point in going on.
    while (world_.running() && world_.cycle < limit_ && !Terminal::interrupted() && std::cout) {
      if (world_.console.wants_input()) pass_input();
      const bool slow = watcher_ != nullptr || world_.setup.other_cores;
      const Cycle slice = slow ? kWatchedSlice : kSlice;
      const Cycle end = world_.cycle + std::min(slice, limit_ - world_.cycle);
      session_.bench.advance(session_.run, end, observer());
      if (watcher_ != nullptr && watcher_->has_seen_enough()) watcher_ = nullptr;
      pass_output();
      if (session_.take_snapshots) session_.recording->offer_snapshot(session_.run);
      if (session_.show_progress && !world_.console.mid_line() && !world_.console.wants_input()) {
        terminal_.show_progress(world_.cycle, limit_);
      }
    }
    terminal_.clear_progress();
    session_.run.conclude(world_.cycle < limit_ ? Status::interrupted : Status::limit, observer());
  }

 private:
  Observer* observer() {
    if (watcher_ == nullptr) return session_.observer;
    if (session_.observer == nullptr) return watcher_;
    both_ = {};
    both_.add(*session_.observer);
    both_.add(*watcher_);
    return &both_;
  }

  // Piped input gets a second to arrive, so that it is read at the same cycle in every run. After
  // that, and at a keyboard, a program that polls goes on at about the speed of its board.
  std::chrono::milliseconds patience() const {
    if (world_.blocked_request) return 100ms;
    if (!input_is_late_ && !Terminal::is_interactive()) return 1s;
    return std::chrono::milliseconds(1000 * kSlice / world_.setup.board->clock_hz);
  }

  void pass_input() {
    terminal_.clear_progress();
    terminal_.pass_keys_at_once(!world_.blocked_request);
    // The default limit would be used up before anyone could type.
    if (!session_.max_cycles && Terminal::is_interactive()) limit_ = kNever;

    std::optional<std::string> text = Terminal::read(patience());
    input_is_late_ = text && text->empty();
    if (input_is_late_) return;
    if (session_.recording != nullptr) {
      session_.recording->type(session_.run, std::move(text));
    } else {
      type_into(world_.console, text);
    }
  }

  void pass_output() {
    const std::string text = world_.console.take_unshown();
    if (text.empty() || session_.echo == nullptr) return;
    terminal_.clear_progress();
    *session_.echo << text << std::flush;
  }

  const Session& session_;
  World& world_;
  Observer* watcher_;
  Observers both_;
  Terminal terminal_;
  Cycle limit_;
  bool input_is_late_ = false;
};

}  // namespace

void drive(const Session& session) { Driver(session).run(); }

}  // namespace n2sim
