// The rules of Avalon-MM, held against both masters of a core and against the bench's answers.
#pragma once

#include <stdexcept>
#include <string>

#include "testbench/bench/observer.h"

namespace n2sim::test {

struct AvalonViolation : std::logic_error {
  using std::logic_error::logic_error;
};

// It may join a run in any cycle. Throws AvalonViolation.
class AvalonChecker final : public Observer {
 public:
  explicit AvalonChecker(Cycle first) : reads_known_(first == 0) {}

  void on_cycle(const CycleView& view) override {
    cycle_ = view.cycle;
    const CoreView& core = view.leader();
    check_fetch(core.instruction, view.inputs.instruction,
                std::holds_alternative<pipeline::Probe>(core.probe));
    check_data(core.data, view.inputs.data);
  }

  // Nothing answers in that cycle, and after a divergence its requests may be anything.
  void on_last_cycle(const CycleView& /*view*/) override {}

 private:
  void require(bool holds, const char* rule) const {
    if (!holds) throw AvalonViolation("cycle " + std::to_string(cycle_) + ": " + rule);
  }

  void check_fetch(const InstructionRequest& request, const BusResponse& response, bool pipelined) {
    require(!request.read || request.address % 4 == 0, "a fetch is not of a whole word");
    require(!held_fetch_.read || (request.read && request.address == held_fetch_.address),
            "a fetch changed under waitrequest");
    held_fetch_ = response.waitrequest ? request : InstructionRequest{};

    require(!response.readdatavalid || (pipelined && (reads_ > 0 || !reads_known_)),
            "readdatavalid answers no earlier read");
    reads_ += (pipelined && request.read && !response.waitrequest) - response.readdatavalid;
  }

  void check_data(const DataRequest& request, const BusResponse& response) {
    const bool active = request.read || request.write;
    // One byte, an aligned pair, or all four.
    constexpr unsigned kLegalEnables =
        1 << 1 | 1 << 2 | 1 << 4 | 1 << 8 | 1 << 3 | 1 << 12 | 1 << 15;
    require(!request.read || !request.write, "read and write are both up");
    require(!active || request.address % 4 == 0, "a data address is not that of a word");
    require(!active || (request.byteenable < 16 && (kLegalEnables >> request.byteenable & 1) != 0),
            "byteenable is not a byte, a half or a word");
    require(
        !(held_data_.read || held_data_.write) ||
            (request.read == held_data_.read && request.write == held_data_.write &&
             request.address == held_data_.address && request.byteenable == held_data_.byteenable &&
             (!request.write || request.writedata == held_data_.writedata)),
        "a data request changed under waitrequest");
    held_data_ = response.waitrequest ? request : DataRequest{};
  }

  bool reads_known_;
  int reads_ = 0;  // accepted and not yet answered
  Cycle cycle_ = 0;
  InstructionRequest held_fetch_;
  DataRequest held_data_;
};

}  // namespace n2sim::test
