// Runs a program forwards and backwards. It always stops between two instructions, as they retire.
#pragma once

#include "app/commands.h"
#include "app/gdb/timeline.h"

namespace n2sim::gdb {

// By GDB's own numbers.
enum class Signal : std::uint8_t {
  interrupt = 2,
  illegal_instruction = 4,
  trap = 5,
  abort = 6,
  bus_error = 10,
  segmentation = 11,
  input_wanted = 21,
  time_limit = 24,
};

struct Stop {
  Signal signal = Signal::trap;
  std::optional<WatchHit> watch;
  bool at_beginning = false;  // of the history
  std::optional<Word> exit_code;
};

struct Host {
  std::function<void(std::string_view)> print;  // the program's output, and messages
  std::function<bool()> wants_stop;
};

class Debugger {
 public:
  // `max_cycles` is for each resumption.
  Debugger(Bench& bench, const Setup& setup, Cycle max_cycles, Host host);

  Stop forwards(bool one_instruction);
  Stop backwards(bool one_instruction);
  void change(Change change);  // throws InputError
  void restart();

  Traps& traps() { return traps_; }
  Timeline& timeline() { return timeline_; }
  Run& run() { return timeline_.run(); }
  Bench& bench() { return bench_; }
  // The run as it ended, for as long as the debugger stays just before that end; else null.
  const Run* ended() const { return ended_ ? &*ended_ : nullptr; }
  // For the worst that has been seen.
  ExitStatus exit_status() const { return exit_status_; }

 private:
  struct Sighting {
    Cycle cycle = 0;
    std::optional<WatchHit> watch;
  };

  void tell(const std::string& message);
  Signal tell_findings(const World& world, std::size_t first);
  bool is_stepping_trap();
  std::optional<Stop> reason_to_stop(Cycle limit);
  Stop stop_at_end(std::size_t known_findings);
  Stop stop_for_input();
  std::optional<Sighting> last_sighting(Window window, Traps& traps, bool any_instruction);
  void go_to_instruction_before(Cycle cycle);

  Bench& bench_;
  Cycle max_cycles_;
  Host host_;
  Timeline timeline_;
  Traps traps_;
  std::optional<Run> ended_;
  bool has_jumped_ = false;
  bool mid_line_ = false;
  bool input_explained_ = false;
  ExitStatus exit_status_ = kExitHalted;
};

}  // namespace n2sim::gdb
