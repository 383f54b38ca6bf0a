#include "tests/support/simulation.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <sstream>

#include "assembler/files.h"
#include "assembler/source/assemble.h"
#include "testbench/bench/bench.h"
#include "testbench/bench/describe.h"
#include "testbench/bench/divergence_report.h"
#include "testbench/board/script_reader.h"
#include "testbench/rtl/pin_level.h"
#include "tests/support/avalon_checker.h"

// The library refers to it, but Catch2 has the main function.
int sc_main(int /*argc*/, char** /*argv*/) { return EXIT_FAILURE; }

namespace n2sim::test {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPrograms = N2SIM_SOURCE_DIR "/testbench/programs";

struct StrictKernel {
  StrictKernel() {
    setenv("SC_COPYRIGHT_MESSAGE", "DISABLE", 1);
    sc_core::sc_report_handler::set_actions(sc_core::SC_WARNING, sc_core::SC_THROW);
  }
};

// SystemC elaborates once, so every module that any test needs is made before the first run.
struct Modules : StrictKernel {
  Bench bench;
  std::array<std::unique_ptr<PinLevel>, 3> pins{
      make_pin_level(CoreKind::step), make_pin_level(CoreKind::e), make_pin_level(CoreKind::f)};
};

Modules& modules() {
  static auto* const all = new Modules;  // like the kernel, they last until the process ends
  return *all;
}

Setup assembled(SourceFile source, const Board& board) {
  const AssemblyOptions options{.dialect = board.name == "epfl" ? Dialect::epfl : Dialect::gnu,
                                .include_folders = {kPrograms},
                                .origin = board.reset_vector,
                                .exception_vector = board.exception_vector};
  return {.program = std::make_shared<const Program>(assemble({std::move(source)}, options)),
          .board = &board};
}

// The words after "KEY:" in the comments that open the source.
std::vector<std::string> header(const std::string& source, const std::string& key) {
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line) && line.find_first_of("#;") == 0;) {
    std::istringstream words(line.substr(1));
    if (std::string first; words >> first && first == key + ":") {
      return {std::istream_iterator<std::string>(words), {}};
    }
  }
  return {};
}

// With no observer and no wait states the bench takes a loop of its own, which the tests must reach
// too. The checker then watches a copy of the run.
template <class Go>
void under_avalon_checks(Run& run, Cycle end, Observer* observer, Go go) {
  AvalonChecker checker(run.world.cycle);
  if (observer == nullptr && !run.world.setup.wait_states.any() && run.cores().clone()) {
    Run copy(run);
    bench().finish(copy, end, &checker);
    return go(nullptr);
  }
  Observers all;
  all.add(checker);
  if (observer != nullptr) all.add(*observer);
  go(&all);
}

}  // namespace

Setup setup_of(std::string source, CoreKind core) {
  Setup setup = assembled({"test.s", std::move(source)}, boards().front());
  setup.core = core;
  return setup;
}

SharedProgram shared_program(const fs::path& name) {
  fs::path path = kPrograms / name;
  SharedProgram shared{.source = read_file(path)};
  const auto board = header(shared.source, "board");
  shared.setup = assembled({path, shared.source},
                           board.empty() ? boards().front() : *board_named(board.front()));
  if (fs::exists(path.replace_extension(".toml"))) {
    shared.setup.script = parse_input_script(read_file(path), path, *shared.setup.board);
  }
  const auto cores = header(shared.source, "cores");
  std::ranges::copy_if(kCores, std::back_inserter(shared.cores), [&](CoreKind core) {
    return cores.empty() || std::ranges::count(cores, n2sim::name(core)) != 0;
  });
  shared.finds = header(shared.source, "finds");
  return shared;
}

std::vector<SharedProgram> shared_programs() {
  std::vector<SharedProgram> programs;
  for (const fs::path& folder : {fs::path(kPrograms), fs::path(kPrograms) / "devices"}) {
    for (const fs::path& path : fs::directory_iterator(folder)) {
      if (path.extension() == ".s") programs.push_back(shared_program(path));
    }
  }
  return programs;
}

Setup shared_setup(const fs::path& name, CoreKind core, WaitStates waits) {
  Setup setup = shared_program(name).setup;
  setup.core = core;
  setup.wait_states = waits;
  return setup;
}

void use_call_hardware(Setup& setup, bool on) {
  setup.shadow_stack = on;
  setup.return_predictor = on && setup.core == CoreKind::f;
}

Bench& bench() { return modules().bench; }

void advance(Run& run, Cycle end, Observer* observer) {
  under_avalon_checks(run, end, observer, [&](Observer* all) {
    run.world.console.close_input();
    while (run.world.running() && run.world.cycle < end) bench().advance(run, end, all);
  });
}

void finish(Run& run, Observer* observer, Cycle limit) {
  under_avalon_checks(run, limit, observer,
                      [&](Observer* all) { bench().finish(run, limit, all); });
}

Run finished(const Setup& setup, Observer* observer, Cycle limit) {
  Run run(setup);
  finish(run, observer, limit);
  return run;
}

Run finished_at_pin_level(const Setup& setup, Observer* observer, Cycle limit) {
  Run run = modules().pins.at(static_cast<std::size_t>(setup.core))->start(setup);
  finish(run, observer, limit);
  return run;
}

std::string describe(const Setup& setup) {
  constexpr std::array kSideNames{"model", "RTL", "model and RTL"};
  const WaitStates& waits = setup.wait_states;
  return fmt::format(
      "{} on {} of {}, {} wait states, seed {}{}{}",
      setup.program->files.empty() ? "a random program" : setup.program->files.front().path,
      kSideNames.at(static_cast<std::size_t>(setup.sides)), name(setup.core),
      waits.random ? "random" : std::to_string(waits.fixed), setup.seed,
      setup.random_state ? ", random state" : "", setup.shadow_stack ? ", call hardware" : "");
}

std::string describe(const Run& run) {
  const World& world = run.world;
  std::string text = describe(world.setup) + "\n";
  text += render(message_at(world.program(), world.verdict.pc, Severity::note,
                            fmt::format("stopped here in cycle {}", world.cycle)));
  for (const Finding& finding : world.verdict.findings) text += render(finding.messages.front());
  if (const auto& found = world.verdict.divergence)
    text += divergence_text(world.program(), *found);
  return text;
}

bool passed(const Run& run) {
  const Verdict& verdict = run.world.verdict;
  return verdict.ending == Ending::breakpoint && !verdict.divergence &&
         run.registers()[2] == 0x600d;
}

Address address_of(const Setup& setup, std::string_view symbol) {
  return find_symbol(*setup.program, symbol).value();
}

std::vector<Retired> CycleLog::retirements() const {
  std::vector<Retired> all;
  for (const CycleView& view : cycles) {
    if (view.leader().retirement.valid) all.push_back({view.cycle, view.leader().retirement});
  }
  return all;
}

}  // namespace n2sim::test
