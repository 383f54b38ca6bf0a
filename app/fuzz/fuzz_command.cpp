#include <iostream>

#include "app/commands.h"
#include "app/fuzz/failure.h"
#include "app/user_core/attach.h"
#include "app/user_core/conformance_command.h"
#include "app/user_core/report.h"
#include "app/verdict_report.h"

namespace n2sim {
namespace {

fuzz::Campaign campaign_of(const Options& options) {
  fuzz::Campaign campaign{options.setup};
  campaign.machine_words = {"--core", std::string(name(options.setup.core))};
  if (options.board != nullptr) {
    campaign.machine.board = options.board;
    campaign.machine_words.insert(campaign.machine_words.end(),
                                  {"--board", std::string(options.board->name)});
  }
  // This board stands for QEMU, so its programs are those that QEMU must agree on.
  if (campaign.machine.board->name == "qemu") {
    campaign.recipe = {.interrupts = false, .random_state = false, .portable = true};
  }
  std::ranges::copy(user_core_words(options.user_core), std::back_inserter(campaign.machine_words));
  fit_recipe(campaign.machine, campaign.recipe);
  if (options.fuzz.instructions) campaign.recipe.opcodes = *options.fuzz.instructions;
  return campaign;
}

fuzz::Report run_programs(const Options& options) {
  const FuzzOptions& wanted = options.fuzz;
  const fuzz::Campaign campaign = campaign_of(options);
  // Now, and not after a night's run.
  for (const std::filesystem::path& folder : {wanted.failure_folder, wanted.save_folder}) {
    std::error_code error;
    if (!folder.empty()) create_directories(folder, error);
    if (error) throw InputError(folder.string(), "cannot make this folder: " + error.message());
  }
  const fuzz::Tally tally = fuzz::run_campaign(campaign, wanted);
  fuzz::Report report = fuzz::make_report(campaign, wanted, tally);
  if (options.user_core.any()) report["check"] = user_core_json(campaign.machine);
  if (tally.status != Status::halted && tally.status != Status::interrupted) {
    try {
      report["failures"].push_back(
          fuzz::explain_failure(campaign, tally.last_program, wanted.failure_folder));
    } catch (const InputError&) {
      // A full disk must not hide what a night's run has found.
      std::cerr << "program " << tally.last_program << " failed, and could not be saved\n";
      throw;
    }
  }
  return report;
}

// Which instructions were left out must not be a surprise.
std::string user_core_preamble(const Options& options, const fuzz::Report& report) {
  const auto title = user_core_title(options.setup);
  if (!title) return {};
  const std::string used = report["series"]["instructions"];
  const bool chosen_by_ports = !options.fuzz.instructions && report["check"]["strength"] != 1;
  return *title + "\n" +
         (chosen_by_ports ? "instructions (see --instructions and --conformance): " + used + "\n"
                          : "");
}

ExitStatus exit_status_of(const fuzz::Report& report) {
  Verdict verdict{Status::halted};
  for (const Status status :
       {Status::diverged, Status::fault, Status::limit, Status::interrupted}) {
    if (report["status"] == status_name(status)) verdict.status = status;
  }
  return exit_status(verdict);
}

ExitStatus fuzz_and_report(const Options& options, Outputs& outputs) {
  const bool json_has_stdout = options.json == "-";
  for (const auto& file : options.fuzz.merge) outputs.protect(file);
  std::ostream* json =
      options.json.empty() || json_has_stdout ? nullptr : &outputs.open(options.json);
  std::ostream* junit = options.fuzz.junit.empty() ? nullptr : &outputs.open(options.fuzz.junit);

  const fuzz::Report report =
      options.fuzz.merge.empty() ? run_programs(options) : fuzz::merge_reports(options.fuzz.merge);
  if (json != nullptr) write_json(*json, report);
  if (junit != nullptr) fuzz::write_junit_report(*junit, report);
  outputs.commit();
  if (json_has_stdout) write_json(std::cout, report);

  if (!options.quiet && !json_has_stdout && options.fuzz.junit != "-") {
    std::cout << user_core_preamble(options, report) << fuzz::summary_of(report);
  } else if (!report["failures"].empty()) {
    std::cerr << fuzz::summary_of(report);
  }
  return exit_status_of(report);
}

}  // namespace

ExitStatus fuzz_command(const Options& options) {
  if (options.json == "-" && options.fuzz.junit == "-") {
    throw InputError({}, "--json and --junit cannot both go to standard output");
  }
  if (options.user_core.conformance) return conformance_command(options);
  Outputs outputs(options.json == "-" ? std::cerr : std::cout);
  return fuzz_and_report(with_user_core(options, &outputs), outputs);
}

}  // namespace n2sim
