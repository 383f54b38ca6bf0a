// The calls that are open at each time, and the words of their frames. Only the words that the
// page can show are followed: those near either end of the innermost frames.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "assembler/program.h"
#include "sc_model/common/ports.h"
#include "sc_model/platform/memory.h"
#include "testbench/calls/monitor.h"
#include "waves/page/archive.h"

namespace n2sim::page {

class StackHistory {
 public:
  // The monitor and the memory are the replayed run's, so write() does not touch them.
  StackHistory(Archive& archive, const Program& program, const calls::Monitor& monitor,
               const Memory& memory);

  // `writing` is the word that the bus writes in this cycle. Memory already has its new value.
  void begin_cycle(Number time, std::optional<Address> writing);
  // Whether the instruction opened or closed a frame.
  bool retire(const Retirement& retired);
  void write(Number length);

 private:
  static constexpr Number kShownFrames = 24;
  static constexpr Number kEdgeBytes = 48;

  struct Activation {
    calls::Frame frame;
    Number level = 0;
    Number parent = kNone;
    Number start = 0;
    Number end = kNone;
    Number returns_to = kNone;  // a text
    bool tail_called = false;
  };
  struct State {
    Number time = 0;
    Number value = kNone;
    Number label = kNone;
    bool damaged = false;
    bool stored = false;  // this state is the work of a store
  };

  bool follow_frames();
  void open(const calls::Frame& frame, Number level, bool tail_called);
  void close();
  void expose(Number fresh_below);
  void expose_frame(std::size_t index, Number fresh_below);
  State& change(Address address);
  void read(Address address);
  void label(Address address, const calls::Frame& frame);
  const std::string& line_of(calls::Value address);
  void write_frames(Number length);

  Archive& archive_;
  const Program& program_;
  const calls::Monitor& monitor_;
  const Memory& memory_;
  Track innermost_;
  Track stack_top_;

  std::vector<Activation> activations_;
  std::vector<Number> open_;  // outermost first
  std::size_t exposed_ = 0;   // the words of open_[exposed_] and of all within it are followed
  std::map<Address, std::vector<State>> words_;
  std::map<calls::Value, std::string> lines_;  // finding one takes a search of the source

  Number time_ = 0;
  Number sp_ = 0;
  Number first_needed_ = 0;  // activations before this one are too far out ever to be shown
  std::uint64_t tail_calls_ = 0;
  std::optional<Address> writing_;
  Word written_ = 0;
};

}  // namespace n2sim::page
