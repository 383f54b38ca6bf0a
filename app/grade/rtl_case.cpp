#include "app/grade/rtl_case.h"

#include <fmt/core.h>

#include "app/grade/program_case.h"
#include "app/load.h"
#include "app/text_report.h"
#include "app/user_core/attach.h"
#include "assembler/formats/formats.h"
#include "testbench/fuzz/shrinker.h"
#include "testbench/hdl/process.h"
#include "testbench/user_core/user_core.h"

namespace n2sim::grade {
namespace {

constexpr double kBuildSeconds = 120;
// A count and not a time, so that feedback is the same on any computer.
constexpr unsigned kShrinkingTries = 1000;
constexpr std::size_t kMostListedInstructions = 16;

Program cosim_program(const Case& test, const Board& board) {
  return load_program(test.cosim, assembly_options(board, test.include));
}

fuzz::Recipe recipe_of(const Case& test, const Setup& machine) {
  fuzz::Recipe recipe;
  fit_recipe(machine, recipe);
  if (!test.instructions.empty()) recipe.opcodes.reset();
  for (const std::string& name : test.instructions)
    recipe.opcodes.set(opcode_of(instruction_named(name)->bits));
  return recipe;
}

std::string check_program(Bench& bench, const Case& test, Setup setup) {
  setup.program = std::make_shared<const Program>(cosim_program(test, *setup.board));
  Run run(std::move(setup));
  bench.finish(run, test.cycle_limit());
  const Verdict& verdict = run.world.verdict;
  if (verdict.status == Status::diverged)
    return "the core fails\n" + problems_text(run, std::nullopt);
  std::string text = wrong_findings(test, run);
  if (verdict.status == Status::limit)
    text += fmt::format("the program is still running after {} cycles\n", run.world.cycle);
  if (verdict.exit_code != 0)
    text +=
        fmt::format("the program exits with code {}\n", static_cast<SignedWord>(verdict.exit_code));
  return text + broken_bounds(test, {{Measure::cycles, run.world.cycle}});
}

std::string explain_trial(Bench& bench, fuzz::Trial trial, const fuzz::Recipe& recipe) {
  unsigned tries = 0;
  const auto finish = [&](Run& run, Cycle limit, Observer* observer) {
    bench.finish(run, limit, observer);
  };
  trial =
      fuzz::shrink(std::move(trial), recipe, finish, [&] { return ++tries <= kShrinkingTries; });
  // Assembled, it has lines for the report to quote.
  const Board& board = *trial.setup.board;
  const std::string source = to_source(trial.sketch, board);
  trial.setup.program = std::make_shared<const Program>(
      assemble({{"random.s", source}}, assembly_options(board, {})));
  Run run(trial.setup);
  bench.finish(run, fuzz::kTrialCycles);
  const bool is_short = trial.sketch.instruction_count() <= kMostListedInstructions;
  return problems_text(run, std::nullopt) +
         (is_short ? "random.s, cut down to what shows the fault:\n" + source : "");
}

std::string check_random_programs(Bench& bench, const Case& test, const Setup& machine) {
  const fuzz::Recipe recipe = recipe_of(test, machine);
  for (std::uint64_t index = 0; index < test.fuzz; ++index) {
    const fuzz::Trial trial = fuzz::make_trial(machine, recipe, machine.seed, index);
    Run run(trial.setup);
    bench.finish(run, fuzz::kTrialCycles);
    const Status status = run.world.verdict.status;
    if (status == Status::halted) continue;
    return fmt::format("random program {} of seed {} fails\n", index, machine.seed) +
           (status == Status::diverged ? explain_trial(bench, trial, recipe)
                                       : problems_text(run, std::nullopt));
  }
  return {};
}

// A core that stops is the student's error, like one that does not compile.
template <class Work>
auto blaming_student(const RtlSources& sources, Work work) {
  try {
    return work();
  } catch (const hdl::CoreFailure& failure) {
    throw InputError({}, sources.with_real_paths(failure.what()));
  } catch (const InputError& error) {
    std::vector<Diagnostic> messages = error.diagnostics();
    // A full disk or a cache that cannot be written must not become a student's zero.
    if (const Diagnostic& first = messages.front();
        first.line == 0 && !first.file.empty() &&
        sources.with_real_paths(first.file) == first.file) {
      throw std::runtime_error(first.file + ": " + first.message);
    }
    std::erase_if(messages, [](const Diagnostic& note) {
      return note.message.contains("--trust-rtl") && note.severity == Severity::note;
    });
    for (Diagnostic& message : messages) {
      message.file = sources.with_real_paths(message.file);
      message.message = sources.with_real_paths(message.message);
    }
    throw InputError(messages);
  }
}

}  // namespace

void check_rtl_case(const Lab& lab, const Case& test) {
  const auto is_vhdl = [](const Path& file) {
    return file.extension().string().starts_with(".vhd");
  };
  if (std::ranges::any_of(test.files, is_vhdl)) {
    hdl::find_tool("ghdl", "ghdl");
  } else {
    hdl::find_tool("verilator", "verilator");
    hdl::find_tool("g++", "g++");
  }
  if (replaces_nothing(test)) {
    throw InputError(lab.path,
                     fmt::format("in \"{}\", 'files' names no part of core {}, so anything would "
                                 "pass: name a file of rtl/, or give 'top'",
                                 test.name, name(test.setup.core)));
  }
  read_ports(test.ports, nullptr);
  if (test.kind == Case::Kind::cosim) cosim_program(test, *test.setup.board);
  if (test.kind == Case::Kind::fuzz)
    fuzz::make_trial(test.setup, recipe_of(test, test.setup), test.setup.seed, 0);
}

StudentCore::StudentCore(const Submission& submission, const Case& test, const Path& folder)
    : sources_(submission, test, folder), design_(blaming_student(sources_, [&] {
        return hdl::load(sources_.sources(), {.limits = {.build_seconds = kBuildSeconds}});
      })) {}

Setup StudentCore::machine_for(const Case& test) const {
  auto core = std::make_shared<const user_core::UserCore>(design_, read_ports(test.ports, nullptr));
  // With fewer ports it would get a weaker check.
  if (test.top.empty() && core->strength != user_core::Strength::cycle) {
    throw InputError({}, "the core must keep all of its ports, its probe among them");
  }
  Setup setup = test.setup;
  attach(std::move(core), setup);
  return setup;
}

std::string StudentCore::check(Bench& bench, const Case& test) const {
  std::string text = blaming_student(sources_, [&] {
    return test.kind == Case::Kind::cosim ? check_program(bench, test, machine_for(test))
                                          : check_random_programs(bench, test, machine_for(test));
  });
  if (text.empty()) return text;
  for (const Diagnostic& warning : design_->warnings()) text += render(warning);
  return sources_.with_real_paths(text);
}

}  // namespace n2sim::grade
