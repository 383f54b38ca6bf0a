// Coverage counts and the Avalon checker, against cases that were worked out beforehand.
#include <functional>
#include <map>

#include "testbench/fuzz/coverage.h"
#include "tests/support/avalon_checker.h"
#include "tests/support/catch.h"
#include "tests/support/simulation.h"

namespace n2sim::test::checkers {
namespace {

using Hits = std::map<std::string, std::uint64_t>;

// Those of the bins that were hit whose names start with `prefix`.
Hits hits(const Setup& setup, std::string_view prefix) {
  Run run(setup);
  fuzz::Counts counts{};
  fuzz::Coverage coverage(run.world, counts);
  finish(run, &coverage);
  Hits found;
  for (const fuzz::Bin& bin : fuzz::coverage_plan({{}, setup.core, *setup.board}, setup.core)) {
    if (counts.at(bin.index) != 0 && bin.name.starts_with(prefix)) {
      found[bin.name] = counts.at(bin.index);
    }
  }
  return found;
}

constexpr const char* kCallsAndLoads = R"(
_start: movi  r2, -1
        call  outer
        break
outer:  subi  sp, sp, 4
        stw   ra, 0(sp)
        call  inner
        ldw   ra, 0(sp)
        addi  sp, sp, 4
        ret
inner:  sra   r3, zero, r2
        bne   r2, zero, on
        nop
on:     ret
)";

}  // namespace

TEST_CASE("coverage counts what a small program does, and nothing else") {
  for (const CoreKind core : kCores) {
    const Setup setup = setup_of(kCallsAndLoads, core);
    CHECK(hits(setup, "dependence/") == Hits{{"dependence/alu/store-address/1", 1},
                                             {"dependence/link/store-data/2", 1},
                                             {"dependence/link/ret/3", 1},
                                             {"dependence/load/ret/2", 1}});
    CHECK(hits(setup, "instruction/") == Hits{{"instruction/addi", 3},
                                              {"instruction/bne", 1},
                                              {"instruction/break", 1},
                                              {"instruction/call", 2},
                                              {"instruction/ldw", 1},
                                              {"instruction/ret", 2},
                                              {"instruction/sra", 1},
                                              {"instruction/stw", 1}});
    CHECK(hits(setup, "branch/") == Hits{{"branch/bne/taken", 1}});
    CHECK(hits(setup, "calls/") == Hits{{"calls/depth-2", 1}});
    CHECK(hits(setup, "operands/") == Hits{{"operands/shift/0/-1", 1}});
    CHECK(hits(setup, "exception/") == Hits{{"exception/break", 1}});
    CHECK(hits(setup, "interrupt").empty());
    // The ret two after its load waits one cycle.
    CHECK(hits(setup, "ret/stall") ==
          (core == CoreKind::f ? Hits{{"ret/stall-late-result", 1}} : Hits{}));
  }
}

TEST_CASE("coverage tells an access that waited from one that did not") {
  Setup setup = setup_of("ldb r2, -3(sp)\nbreak\n");
  CHECK(hits(setup, "access/") == Hits{{"access/ldb/byte-1", 1}});
  setup.wait_states.fixed = 1;
  CHECK(hits(setup, "access/") == Hits{{"access/ldb/byte-1/waited", 1}});
}

TEST_CASE("coverage does not take a wrong guess of a return for a right one") {
  Setup setup = setup_of(R"(
        call  right
        call  wrong
        nop
        break
right:  ret
wrong:  addi  ra, ra, 4
        ret
)",
                         CoreKind::f);
  setup.return_predictor = true;
  setup.checks = false;
  CHECK(hits(setup, "calls/return") ==
        Hits{{"calls/return-guessed", 1}, {"calls/return-misguessed", 1}});
}

TEST_CASE("coverage counts no stall for a call that a pipeline had not fetched yet") {
  Setup setup = setup_of("movi r2, 1\ndiv r2, r2, r2\ncall on\non: break\n");
  setup.wait_states.fixed = 100;
  CHECK(hits(setup, "call/stall") == Hits{{"call/stall-divide", 1}});
  setup.core = CoreKind::f;
  CHECK(hits(setup, "call/stall").empty());
  // The fetch that waits as the call is decoded is that of the word behind it.
  CHECK(hits(setup, "call/wait").empty());
}

TEST_CASE("the Avalon checker catches each planted breach") {
  Setup setup = setup_of("stw r2, -4(sp)\nbreak\n", CoreKind::f);
  setup.wait_states.fixed = 2;
  CycleLog log;
  finished(setup, &log);
  log.cycles.pop_back();
  const auto first = [&](auto test) {
    return static_cast<std::size_t>(std::ranges::find_if(log.cycles, test) - log.cycles.begin());
  };
  const std::size_t fetch = first([](const CycleView& v) { return v.model->instruction.read; });
  const std::size_t store = first([](const CycleView& v) { return v.model->data.write; });
  const auto check_with = [&](std::size_t cycle, const std::function<void(CycleView&)>& breach) {
    std::vector<CycleView> cycles = log.cycles;
    breach(cycles.at(cycle));
    AvalonChecker checker(0);
    for (const CycleView& view : cycles) checker.on_cycle(view);
  };
  using Catch::Contains;
  using View = CycleView&;
  CHECK_NOTHROW(check_with(0, [](View) {}));
  CHECK_THROWS_WITH(check_with(fetch, [](View v) { v.model->instruction.address = 2; }),
                    Contains("not of a whole word"));
  CHECK_THROWS_WITH(check_with(fetch + 1, [](View v) { v.model->instruction.address += 4; }),
                    Contains("fetch changed"));
  CHECK_THROWS_WITH(check_with(fetch + 1, [](View v) { v.model->instruction.read = false; }),
                    Contains("fetch changed"));
  CHECK_THROWS_WITH(check_with(fetch, [](View v) { v.inputs.instruction.readdatavalid = true; }),
                    Contains("no earlier read"));
  CHECK_THROWS_WITH(check_with(store, [](View v) { v.model->data.read = true; }),
                    Contains("both up"));
  CHECK_THROWS_WITH(check_with(store, [](View v) { v.model->data.address += 1; }),
                    Contains("not that of a word"));
  CHECK_THROWS_WITH(check_with(store, [](View v) { v.model->data.byteenable = 6; }),
                    Contains("byteenable"));
  for (const auto& change : std::vector<std::function<void(View)>>{
           [](View v) { v.model->data.write = false; }, [](View v) { v.model->data.address -= 4; },
           [](View v) { v.model->data.byteenable = 3; },
           [](View v) { ++v.model->data.writedata; }}) {
    CHECK_THROWS_WITH(check_with(store + 1, change), Contains("data request changed"));
  }
}

}  // namespace n2sim::test::checkers
