// The host's keyboard, Ctrl-C and the progress line, for as long as a simulation lasts.
#pragma once

#include <termios.h>

#include <chrono>
#include <optional>
#include <string>

#include "sc_model/isa/types.h"

namespace n2sim {

class Terminal {
 public:
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  static int interruptions();  // how often Ctrl-C has been pressed
  static bool interrupted() { return interruptions() != 0; }
  static bool is_interactive();

  // A JTAG terminal passes on each key as it is pressed and echoes nothing.
  void pass_keys_at_once(bool at_once);

  // Empty if nothing came in time, and nothing at all at the end of the input.
  static std::optional<std::string> read(std::chrono::milliseconds patience);

  // Shows only on a terminal, and only once the run has been quiet for a second.
  void show_progress(Cycle cycle, Cycle limit);
  void clear_progress();

 private:
  using Clock = std::chrono::steady_clock;

  std::optional<termios> saved_mode_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_progress_;
  bool can_show_progress_;
  bool progress_shown_ = false;
};

}  // namespace n2sim
