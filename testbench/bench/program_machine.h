// The part of the call monitor's Machine that a program's symbols and lines can answer.
#pragma once

#include <memory>

#include "assembler/program.h"
#include "testbench/calls/machine.h"

namespace n2sim {

class ProgramMachine : public calls::Machine {
 public:
  explicit ProgramMachine(std::shared_ptr<const Program> program) : program_(std::move(program)) {}

  std::string symbol(calls::Value address) const override;
  std::string line(calls::Value address) const override;

 protected:
  // How far past its label a program may put the top of its stack, as in `stack_end + 4`.
  static constexpr Word kSlack = 8;

  const Program& program() const { return *program_; }
  // For a stack that the program has set aside among its own data, with its highest byte at
  // `first`: the object that holds that, or failing that the label before it.
  Address start_of_array(const ContentSpan& span, Address first) const;

 private:
  std::shared_ptr<const Program> program_;
};

}  // namespace n2sim
