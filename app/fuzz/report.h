// What a fuzzing run found, for people, for programs and for CI servers.
#pragma once

#include <nlohmann/json.hpp>

#include "app/fuzz/campaign.h"
#include "app/outputs.h"

namespace n2sim::fuzz {

// docs/fuzzing.md lists the keys.
using Report = nlohmann::ordered_json;

Report make_report(const Campaign& campaign, const FuzzOptions& options, const Tally& tally);

// Throws InputError unless the files are the reports of all the shards of one run.
Report merge_reports(const std::vector<std::filesystem::path>& files);

std::string summary_of(const Report& report);
void write_junit_report(std::ostream& out, const Report& report);

}  // namespace n2sim::fuzz
