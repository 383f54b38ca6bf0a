#include "app/fuzz/report.h"

#include <fmt/format.h>

#include <map>

#include "app/junit.h"
#include "app/verdict_report.h"

namespace n2sim::fuzz {
namespace {

constexpr std::size_t kHolesShown = 12;

// Objects of the report keep their order, and so take a search to add to.
using Table = std::map<std::string, std::uint64_t>;

Report coverage_json(const Table& counts, const Report& excluded) {
  std::vector<std::string> holes;
  for (const auto& [bin, count] : counts) {
    if (count == 0) holes.push_back(bin);
  }
  const std::size_t hit = counts.size() - holes.size();
  // Rounded down, so that a hole never shows as 100.
  const std::size_t hundredths = 10000 * hit / std::max<std::size_t>(counts.size(), 1);
  return {{"percent", static_cast<double>(hundredths) / 100},
          {"hit", hit},
          {"reachable", counts.size()},
          {"holes", holes},
          {"excluded", excluded},
          {"bins", counts}};
}

Report read_report(const std::filesystem::path& file) {
  Report report = Report::parse(read_file(file));
  if (report.at("status") == "error") {
    throw InputError(file.string(), "this shard ended in an error, and must be run again");
  }
  return report;
}

// The statuses from best to worst.
std::size_t rank_of(const Report& status) {
  constexpr std::array kOrder{Status::halted, Status::interrupted, Status::limit, Status::fault,
                              Status::diverged};
  for (std::size_t rank = 0; rank < kOrder.size(); ++rank) {
    if (status == status_name(kOrder.at(rank))) return rank;
  }
  throw std::invalid_argument(fmt::format("no status is called {}", status.dump()));
}

class Merger {
 public:
  void add(const std::filesystem::path& file) {
    const Report part = read_report(file);
    const auto of = part.at("shard").at("of").get<std::uint64_t>();
    if (shards_.empty()) {
      sum_ = part;
      sum_["programs"] = sum_["cycles"] = sum_["instructions"] = 0;
      sum_["failures"] = Report::array();
      of_ = of;
    } else if (of != of_ || part.at("series") != sum_.at("series")) {
      throw InputError(file.string(), fmt::format("this was run with other options than {}",
                                                  shards_.begin()->second.string()));
    }
    const auto number = part.at("shard").at("number").get<std::uint64_t>();
    if (const auto [other, fresh] = shards_.emplace(number, file); !fresh) {
      throw InputError(file.string(),
                       fmt::format("shard {} is also in {}", number, other->second.string()));
    }

    for (const char* key : {"programs", "cycles", "instructions"}) {
      sum_[key] = sum_[key].get<std::uint64_t>() + part.at(key).get<std::uint64_t>();
    }
    if (rank_of(part.at("status")) > rank_of(sum_["status"])) sum_["status"] = part["status"];
    for (const Report& failure : part.at("failures")) sum_["failures"].push_back(failure);
    for (const auto& [bin, count] : part.at("coverage").at("bins").items()) {
      counts_[bin] += count.get<std::uint64_t>();
    }
    summary_of(part);  // which reads every other key that a report needs
  }

  Report sum() && {
    std::uint64_t missing = 1;
    while (shards_.contains(missing)) ++missing;
    if (missing <= of_) {
      throw InputError({},
                       fmt::format("--merge: the report of shard {}/{} is missing", missing, of_));
    }
    std::sort(sum_["failures"].begin(), sum_["failures"].end(),
              [](const Report& a, const Report& b) { return a["program"] < b["program"]; });
    sum_["shard"] = {{"number", 1}, {"of", 1}};
    sum_["coverage"] = coverage_json(counts_, sum_["coverage"]["excluded"]);
    return std::move(sum_);
  }

 private:
  Report sum_ = Report::object();
  Table counts_;
  std::uint64_t of_ = 0;
  std::map<std::uint64_t, std::filesystem::path> shards_;
};

std::string text_at(const Report& object, const char* key) {
  return object.at(key).get<std::string>();
}

std::uint64_t number_at(const Report& object, const char* key) {
  return object.at(key).get<std::uint64_t>();
}

std::string counted(const Report& object, const std::string& things) {
  const std::uint64_t count = number_at(object, things.c_str());
  return fmt::format("{} {}", count, things.substr(0, things.size() - (count == 1 ? 1 : 0)));
}

std::string failure_text(const Report& failure) {
  return fmt::format("program {}: {}\n  cut to {} in {}, with its waveform in {}\n  repeat: {}\n",
                     number_at(failure, "program"), text_at(failure, "message"),
                     counted(failure, "instructions"), text_at(failure, "file"),
                     text_at(failure, "waveform"), text_at(failure, "command"));
}

std::string coverage_text(const Report& coverage) {
  std::string text =
      fmt::format("coverage: {} of {} reachable bins ({}%)\n", number_at(coverage, "hit"),
                  number_at(coverage, "reachable"), coverage.at("percent").get<double>());
  auto holes = coverage.at("holes").get<std::vector<std::string>>();
  const std::size_t shown = std::min(holes.size(), kHolesShown);
  for (const std::string& hole : std::span(holes).first(shown)) text += "  hole: " + hole + '\n';
  if (shown < holes.size()) {
    text += fmt::format("  and {} more, which --json lists\n", holes.size() - shown);
  }
  return text;
}

}  // namespace

Report make_report(const Campaign& campaign, const FuzzOptions& options, const Tally& tally) {
  const Setup& machine = campaign.machine;
  Table counts;
  std::map<std::string, std::vector<std::string>> excluded;
  const Repertoire repertoire(campaign.recipe, machine.core, *machine.board);
  for (const Bin& bin : coverage_plan(repertoire, machine.core)) {
    if (bin.exclusion.empty()) {
      counts[bin.name] = tally.counts.at(bin.index);
    } else {
      excluded[bin.exclusion].push_back(bin.name);
    }
  }
  std::vector<std::string_view> instructions;
  for (const Instruction& row : kInstructions) {
    if (repertoire.has(row.bits)) instructions.push_back(row.name);
  }
  return {{"status", status_name(tally.status)},
          {"core", name(machine.core)},
          {"programs", tally.programs},
          {"cycles", tally.cycles},
          {"instructions", tally.instructions},
          {"failures", Report::array()},
          {"series",
           {{"machine", campaign.machine_words},
            {"seed", machine.seed},
            {"programs", options.programs},
            {"instructions", fmt::to_string(fmt::join(instructions, ","))}}},
          {"shard", {{"number", options.shard.number}, {"of", options.shard.of}}},
          {"coverage", coverage_json(counts, excluded)}};
}

Report merge_reports(const std::vector<std::filesystem::path>& files) {
  Merger merger;
  for (const std::filesystem::path& file : files) {
    try {
      merger.add(file);
    } catch (const Report::exception& error) {
      throw InputError(file.string(), fmt::format("not a report of n2sim fuzz: {}", error.what()));
    } catch (const std::invalid_argument& error) {
      throw InputError(file.string(), fmt::format("not a report of n2sim fuzz: {}", error.what()));
    }
  }
  return std::move(merger).sum();
}

std::string summary_of(const Report& report) {
  const std::string status = text_at(report, "status");
  std::string text = fmt::format("{}: {}, {}, {}\n", status == "halted" ? "no divergence" : status,
                                 counted(report, "programs"), counted(report, "instructions"),
                                 counted(report, "cycles"));
  for (const Report& failure : report.at("failures")) text += failure_text(failure);
  return report["failures"].empty() ? text + coverage_text(report.at("coverage")) : text;
}

void write_junit_report(std::ostream& out, const Report& report) {
  const Report& shard = report["shard"];
  const auto machine = report["series"]["machine"].get<std::vector<std::string>>();
  JunitSuite suite{fmt::format("n2sim fuzz {} --seed {}", fmt::join(machine, " "),
                               number_at(report["series"], "seed"))};
  for (const Report& failure : report["failures"]) {
    suite.cases.push_back({fmt::format("program {}", number_at(failure, "program")),
                           JunitCase::Outcome::failure, text_at(failure, "message"),
                           failure_text(failure)});
  }
  if (suite.cases.empty()) {
    JunitCase share{
        .name = fmt::format("shard {}/{}", number_at(shard, "number"), number_at(shard, "of")),
        .details = summary_of(report)};
    if (report["status"] != "halted") {
      share.outcome = JunitCase::Outcome::error;
      share.message = text_at(report, "status");
    } else if (report["programs"] == 0) {
      share.outcome = JunitCase::Outcome::skipped;
      share.message = "there are more shards than programs";
    }
    suite.cases.push_back(std::move(share));
  }
  write_junit(out, {suite});
}

}  // namespace n2sim::fuzz
