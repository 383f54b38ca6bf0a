// The monitor on a machine that is not Nios II: words of 8 bytes, and a call that pushes.
#include "testbench/calls/monitor.h"
#include "tests/support/catch.h"

namespace n2sim::calls {
namespace {

constexpr Register kSp = 4;
constexpr Register kScratch = 1;
constexpr Register kLink = 16;
constexpr Value kTop = 0x7fff'0000'0000;

struct Nameless : Machine {
  std::string_view register_name(Register /*reg*/) const override { return "reg"; }
  std::string symbol(Value address) const override { return std::to_string(address); }
  std::string line(Value address) const override { return symbol(address); }
  std::string how_to_push(Register /*reg*/) const override { return "push"; }
  StackFloor floor_under(Value /*stack_top*/) const override { return {}; }
};

TEST_CASE("the monitor follows a machine whose call pushes") {
  std::array<Value, kRegisters> registers{};
  registers[kSp] = kTop;
  Monitor monitor(std::make_shared<Nameless>(),
                  {.word_bytes = 8, .link = kLink, .stack_pointer = kSp, .frame_pointer = 5}, 100,
                  registers);
  const auto call = [&](Value pc, Value target) {
    monitor.call(pc, target, pc + 5);
    monitor.move_stack(pc, monitor.stack_pointer() - 8, StackSource::stack);
    return monitor.store(pc, monitor.stack_pointer(), 8, kLink);
  };
  const auto ret = [&](Value pc, Value target) {
    monitor.load(pc, kLink, monitor.stack_pointer());
    monitor.write(pc, kLink, target);
    monitor.move_stack(pc, monitor.stack_pointer() + 8, StackSource::stack);
    return monitor.return_to(pc, target);
  };
  CHECK_FALSE(call(100, 200));
  CHECK_FALSE(call(200, 300));
  CHECK_FALSE(ret(300, 205));
  CHECK(monitor.counts().max_stack_bytes == 16);

  monitor.write(205, kScratch, 1);
  REQUIRE(monitor.store(208, kTop - 4, 4, kScratch));  // the upper half of the return address
  const Problem problem = monitor.take_problems().at(0);
  CHECK(problem.kind == FindingKind::return_address_overwritten);
  CHECK(problem.pc == 208);
  REQUIRE(ret(212, 0x1'0000'0000 + 105));
  CHECK(monitor.take_problems().at(0).stops);
}

}  // namespace
}  // namespace n2sim::calls
