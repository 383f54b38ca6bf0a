#include "app/fuzz/failure.h"

#include <fmt/core.h>

#include "app/command_line.h"
#include "app/fuzz/program_file.h"
#include "app/terminal.h"
#include "app/workers.h"
#include "testbench/fuzz/shrinker.h"

namespace n2sim::fuzz {
namespace {

namespace fs = std::filesystem;

// Our own cores take under a second. A slow simulator gets the best that this much time finds.
constexpr std::chrono::seconds kShrinkingTime{30};

Report save(const Campaign& campaign, const Trial& trial, const fs::path& source) {
  write_program(campaign, trial, source);
  return {{"instructions", trial.sketch.instruction_count()},
          {"words", repeat_words(campaign, trial.setup, source)}};
}

Report shrink_and_save(const Campaign& campaign, const Trial& failing, const fs::path& source) {
  const Terminal terminal;
  std::optional<Report> saved;
  const auto work = [&](std::size_t /*task*/) {
    const auto deadline = std::chrono::steady_clock::now() + kShrinkingTime;
    const Trial small = shrink(failing, campaign.recipe, finish_in_worker,
                               [&] { return std::chrono::steady_clock::now() < deadline; });
    const std::vector<std::uint8_t> bytes = Report::to_cbor(save(campaign, small, source));
    return std::string(bytes.begin(), bytes.end());
  };
  const auto take = [&](const TaskResult& result) {
    if (result.failure.empty()) saved = Report::from_cbor(result.bytes);
    return true;
  };
  run_tasks({.count = 1, .work = work, .take = take});
  // After Ctrl-C or a crash, the whole program is better than none.
  return saved ? *saved : save(campaign, failing, source);
}

void run_cosim(std::vector<std::string> words) {
  std::vector<char*> arguments;
  arguments.reserve(words.size());
  for (std::string& word : words) arguments.push_back(word.data());
  const std::array commands{Command{"cosim", "", define_cosim, simulate_command}};
  Options options;
  parse_command_line(static_cast<int>(arguments.size()), arguments.data(), commands, options)
      ->run(options);
}

std::string message_of(const Report& outcome) {
  if (const Report& where = outcome.value("divergence", Report()); where.is_object()) {
    if (where.contains("message")) return where["message"];
    return fmt::format("{} differs in cycle {}, at {}", where.value("signal", ""),
                       where.value("cycle", Cycle{0}), where.value("instruction", ""));
  }
  if (!outcome["findings"].empty()) return outcome["findings"].front().value("message", "");
  return fmt::format("it failed, but its repeat ends as '{}'", outcome.value("status", ""));
}

}  // namespace

Report explain_failure(const Campaign& campaign, std::uint64_t program, const fs::path& folder) {
  const fs::path source = (folder / file_name(campaign, program)).lexically_normal();
  const fs::path waveform = fs::path(source).replace_extension(".fst");
  const fs::path json = fs::path(source).replace_extension(".json");
  const Report saved = shrink_and_save(campaign, campaign.trial(program), source);

  auto words = saved["words"].get<std::vector<std::string>>();
  const std::string command = shell_command(words);
  words.insert(words.end(), {"--quiet", "--wave=" + waveform.string(), "--json=" + json.string()});
  run_cosim(std::move(words));
  const Report outcome = Report::parse(read_file(json));
  return {{"program", program},
          {"message", message_of(outcome)},
          {"instructions", saved["instructions"]},
          {"file", source.string()},
          {"waveform", waveform.string()},
          {"command", command},
          {"divergence", outcome.value("divergence", Report())}};
}

}  // namespace n2sim::fuzz
