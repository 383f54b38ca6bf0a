// The parts of a report that are the same on any machine. `unit` is what a profile's time counts.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "app/commands.h"
#include "testbench/bench/verdict.h"
#include "testbench/calls/profile.h"

namespace n2sim {

ExitStatus exit_status(const Verdict& verdict);

std::string findings_text(const Program& program, const Verdict& verdict);
std::string counts_text(const calls::Counts& calls);  // nothing if there was no call
// What --calls asks for: a timeline if `path` ends in .json, or else the tree and the table.
void write_calls(std::ostream& out, const Options::Path& path, const calls::Profile& profile,
                 const calls::Machine& machine, std::string_view unit);

std::string_view status_name(Status status);
nlohmann::ordered_json ending_json(Ending ending);
nlohmann::ordered_json findings_json(const Program& program, const Verdict& verdict);
nlohmann::ordered_json calls_json(const calls::Monitor& monitor, const calls::Profile* profile,
                                  std::string_view unit);
void write_json(std::ostream& out, const nlohmann::ordered_json& json);

// Writes the error to the file of --json, where a script must not find an earlier run's report.
// With kExitDiverged it tells of a user's core that stopped before its first cycle.
void report_error(const Options& options, const InputError& error, ExitStatus status);

}  // namespace n2sim
