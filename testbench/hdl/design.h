// A user's Verilog, SystemVerilog or VHDL as something that a bench can clock.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string_view>

#include "assembler/diagnostic.h"
#include "testbench/hdl/sources.h"

namespace n2sim::hdl {

enum class Language { verilog, vhdl };
enum class Direction { input, output, inout };  // an inout is read, and never driven

struct Port {
  std::string name;  // VHDL's are in lower case
  Direction direction = Direction::input;
  unsigned width = 1;  // only the low 64 bits are driven and read
};

// The bits of a port, the rightmost as bit 0.
using Value = std::uint64_t;

// The design stopped simulating. what() is a clause such as "the core called $finish at cpu.v:12".
class CoreFailure : public std::runtime_error {
 public:
  enum class Kind { hung, unsettled, finished, assertion, crashed, over_limit, file_access };

  CoreFailure(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

struct Interrupted : std::runtime_error {
  Interrupted() : std::runtime_error("interrupted") {}
};

// A signal inside the design. One of more than 64 bits comes in pieces, and a small memory by word.
struct Signal {
  std::string scope;  // "top.instance.instance"
  std::string name;
  unsigned width = 1;
};

struct StartOptions {
  std::size_t clock = 0;  // the index of the port that the steps below drive
  // Verilog only: what has no initial value starts as random bits, and not as zeros.
  std::optional<std::uint64_t> random_seed;
  // Makes signals() and sample() work. Slower, and for Verilog a second build the first time.
  bool internals = false;
};

// What a bench does in cycles in which the design asks nothing of it.
struct Idling {
  static constexpr std::size_t kMaxStrobes = 3;
  struct Strobe {
    std::size_t port;  // an output of one bit
    bool idle_level;
  };

  std::vector<Strobe> strobes;
  std::size_t data_port = 0;  // the only input that changes
  Value first_data = 0;
  Value later_data = 0;
};

// One simulation from power-up. It cannot be copied, but it is deterministic: to see a window of
// cycles, start another with `internals` and give it the same inputs. It belongs to the thread and
// process that started it, and must not outlive its design.
class Instance {
 public:
  virtual ~Instance() = default;

  // One value for each of the design's ports, by index, and a spare one after them that nothing
  // else touches. Write inputs here, which start as 0 and are cut to their width. Each step
  // refreshes the outputs. The address never changes.
  Value* pins() { return pins_.data(); }
  // Likewise, the bits of each output that are U, X, Z, W or -, and that read as 0 in pins().
  // Verilog has none.
  const Value* unknown() const { return unknown_.data(); }

  // The steps. Each throws CoreFailure if the design stops, and so does every step after that.
  // Applies the inputs with the clock low, and lets the logic settle. May be repeated.
  virtual void settle() = 0;
  // Raises the clock and lets the logic settle. Inputs must be as at the settle() just before.
  virtual void rise() = 0;
  // settle() and rise(). For VHDL each step is a trip to another process, so prefer this.
  virtual void cycle() = 0;
  // cycle(), and then in the same trip more of them while all the strobes are idle. `now` counts
  // those, also if one throws, and stays within `last`. Verilog has no trips to spare, and runs
  // none.
  virtual void coast(const Idling& /*idling*/, std::uint64_t& /*now*/, std::uint64_t /*last*/) {
    cycle();
  }

  // Those of a scope stand together. Empty without `internals`.
  virtual const std::vector<Signal>& signals() const = 0;
  // The signals' values after the last step, in that order, with unknown bits as 0.
  virtual std::span<const Value> sample() = 0;

  // The storage of a memory that rtl/backdoor.vlt opens in an edited copy of our own RTL, such as
  // ("u_register_file", "registers_q"). Empty if the design has none.
  virtual std::span<std::byte> memory(std::string_view instance, std::string_view variable) = 0;

  // What $display and `report` have printed since the last call, cut at 64 KiB.
  virtual std::string take_output() = 0;

 protected:
  explicit Instance(std::size_t ports) : pins_(ports + 1), unknown_(ports + 1) {}

  std::vector<Value> pins_;
  std::vector<Value> unknown_;
};

class Design {
 public:
  virtual ~Design() = default;

  Language language() const { return language_; }
  const std::string& top() const { return top_; }
  const std::vector<Port>& ports() const { return ports_; }
  // An exact match, else the only one that differs in case alone.
  std::optional<std::size_t> find_port(std::string_view name) const;
  // Every file that was read, includes too, so that no output overwrites one.
  const std::vector<std::filesystem::path>& files() const { return files_; }
  // The few warnings of the tools that often mean a fault, such as a latch. Style is left out.
  const std::vector<Diagnostic>& warnings() const { return warnings_; }

  // Takes microseconds for Verilog and about a millisecond for VHDL. Any number may live at once,
  // and a forked process may start its own. Throws CoreFailure, and with `internals` all that
  // load() throws.
  virtual std::unique_ptr<Instance> start(const StartOptions& options) const = 0;

 protected:
  Language language_ = Language::verilog;
  std::string top_;
  std::vector<Port> ports_;
  std::vector<std::filesystem::path> files_;
  std::vector<Diagnostic> warnings_;
};

// Builds the design, or finds it in the cache. Throws InputError, against the user's own files and
// lines, for what does not compile or is refused; Interrupted; and CoreFailure for VHDL that stops
// while it is elaborated.
std::shared_ptr<const Design> load(const Sources& sources, const BuildOptions& options = {});

}  // namespace n2sim::hdl
