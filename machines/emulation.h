// One run of a program on Unicorn: its instructions, its system calls and how it ends.
#pragma once

#include <iosfwd>

#include "machines/follower.h"
#include "sc_model/platform/console.h"
#include "testbench/bench/findings.h"

namespace n2sim::machines {

struct RunSettings {
  calls::Rules rules;
  std::uint64_t max_instructions = 0;
  bool wants_profile = false;
  std::ostream* echo = nullptr;  // gets the program's output as it comes
  bool (*interrupted)() = nullptr;
};

// A finding's `cycle` is the number of instructions by then.
struct RunResult {
  Verdict verdict;
  Console console;
  std::uint64_t instructions = 0;
  std::uint64_t loads = 0;
  std::uint64_t stores = 0;
  std::vector<Value> registers;
  bool branches_to_itself = false;  // so that no limit would be enough
};

class Emulation {
 public:
  Emulation(const Executable& executable, const RunSettings& settings);  // throws InputError
  Emulation(const Emulation&) = delete;
  Emulation& operator=(const Emulation&) = delete;
  ~Emulation() = default;

  void run();

  const Executable& executable() const { return executable_; }
  const RunResult& result() const { return result_; }
  const Follower& follower() const { return follower_; }

 private:
  struct Call {
    Value pc = kNowhere;
    Value next = kNowhere;
  };

  // emulation.cpp
  void add_hooks();
  void on_instruction(Value pc);
  void on_access(const Access& access);
  void retire(Value next_pc);
  bool find_code(Value pc);
  void serve_system_call();
  void write_out(Value descriptor, Value address, Value size);
  void take_problems(Value pc);
  void end(Status status, Value pc, Ending ending = Ending::none);
  bool running() const { return result_.verdict.status == Status::running; }
  Findings findings() { return {result_.verdict, *executable_.program, result_.instructions}; }

  // faults.cpp
  void on_refused_access(uc_mem_type type, Value address);
  void on_exception(std::optional<unsigned> number);
  void check_alignment(Value address);
  void report_bad_fetch(Value pc);
  void stop(FindingKind kind, Value pc, std::string message, std::vector<Diagnostic> notes = {});

  const Executable& executable_;
  const Description& machine_;
  RunSettings settings_;
  AddressSpace memory_;
  Processor processor_;
  Follower follower_;
  RunResult result_;

  Executed current_;
  std::vector<Access> accesses_;     // of the current instruction
  std::optional<Executed> delayed_;  // the branch in whose delay slot that is
  Executed previous_;                // the last to end, with a branch ending after its slot
  std::uint64_t steps_ = 0;          // instructions, with each round of a repeated one
  Call returned_from_;               // the latest
  Value code_address_ = 0;
  Bytes code_;  // the stretch of code that is being run
};

}  // namespace n2sim::machines
