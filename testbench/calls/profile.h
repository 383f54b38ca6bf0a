// Where the time and the stack went: a call tree, figures for each subroutine, and a timeline.
// It reads a monitor after each instruction, so a run that wants none of this pays nothing.
#pragma once

#include <map>
#include <tuple>

#include "testbench/calls/monitor.h"

namespace n2sim::calls {

using Time = std::uint64_t;  // in whatever the machine counts: cycles, or instructions

// What an instruction did that the monitor does not keep.
struct Step {
  enum class Access : std::uint8_t { none, load, store };

  Value pc = 0;
  Time end = 0;
  Access access = Access::none;
  Value address = 0;
  Register reg = 0;  // that it wrote
  Value value = 0;   // and what it wrote there
};

class Profile {
 public:
  static constexpr std::size_t kMaxNodes = 20'000;
  static constexpr std::size_t kMaxTreeDepth = 100;
  static constexpr std::size_t kMaxSpans = 100'000;

  struct Subroutine {
    Value entry = 0;
    bool handler = false;
    bool leaf = true;  // it made no call in this run, other than tail calls
    std::uint64_t calls = 0;
    std::uint64_t tail_calls = 0;  // to it
    Time own = 0;
    Time total = 0;  // while it was open at least once
    Time prologue = 0;
    Time epilogue = 0;
    Value stack_bytes = 0;  // its largest frame
    std::uint64_t stack_loads = 0;
    std::uint64_t stack_stores = 0;
    std::uint64_t open = 0;
    Time opened = 0;
  };

  // A path of calls. A call to a subroutine that is already on the path counts in that node.
  struct Node {
    std::size_t subroutine = 0;
    std::size_t parent = 0;
    std::size_t depth = 0;
    Value tail_called_by = kNowhere;
    std::uint64_t calls = 0;
    std::uint64_t recursive_calls = 0;  // among those
    Time own = 0;
    Time total = 0;
    std::vector<std::size_t> children;
  };

  struct Span {
    std::size_t subroutine = 0;
    Time start = 0;
    Time end = 0;
  };

  // `monitor` must not have seen an instruction yet.
  explicit Profile(const Monitor& monitor);

  // After the monitor has had this instruction's events.
  void step(const Monitor& monitor, const Step& step);
  // Closes what is still open. The results below are whole only after this.
  void finish(Time end);

  const std::vector<Subroutine>& subroutines() const { return subroutines_; }
  const std::vector<Node>& nodes() const { return nodes_; }  // the first is the root
  const std::vector<Span>& spans() const { return spans_; }  // the earliest, in order of start
  std::uint64_t spans_left_out() const { return spans_left_out_; }
  bool tree_is_cut() const { return tree_is_cut_; }

 private:
  struct Activation {
    std::size_t subroutine = 0;
    std::size_t node = 0;
    std::size_t span = 0;
    std::uint64_t level = 0;
  };

  void charge(const Monitor& monitor, const Step& step);
  void open(const Monitor& monitor, std::optional<Activation> tail_caller);
  void close();
  std::size_t node_for(std::size_t subroutine, const std::optional<Activation>& tail_caller);

  std::vector<Subroutine> subroutines_;
  std::map<Value, std::size_t> subroutine_index_;
  std::vector<Node> nodes_;
  std::map<std::tuple<std::size_t, std::size_t, Value>, std::size_t> node_index_;
  std::vector<Span> spans_;
  std::vector<Activation> open_;
  std::uint64_t spans_left_out_ = 0;
  bool tree_is_cut_ = false;

  // As of the instruction before.
  Time now_ = 0;
  Value sp_ = 0;
  std::uint64_t level_ = 0;
  std::uint64_t tail_calls_ = 0;
};

}  // namespace n2sim::calls
