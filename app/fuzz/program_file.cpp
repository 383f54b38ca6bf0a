#include "app/fuzz/program_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "assembler/files.h"

namespace n2sim::fuzz {

std::string file_name(const Campaign& campaign, std::uint64_t program) {
  const Setup& machine = campaign.machine;
  return fmt::format("fuzz-{}-{}-{}.s", machine.other_cores ? "rtl" : name(machine.core),
                     machine.seed, program);
}

std::vector<std::string> repeat_words(const Campaign& campaign, const Setup& setup,
                                      const std::filesystem::path& source) {
  const std::string path = source.string();
  std::vector<std::string> words{"n2sim", "cosim", path.starts_with('-') ? "./" + path : path};
  words.insert(words.end(), campaign.machine_words.begin(), campaign.machine_words.end());
  const auto add_if = [&](bool wanted, std::initializer_list<std::string> more) {
    if (wanted) words.insert(words.end(), more);
  };
  const WaitStates& waits = setup.wait_states;
  add_if(waits.any(), {"--wait-states", waits.random ? "random" : std::to_string(waits.fixed)});
  add_if(setup.random_interrupts, {"--random-interrupts"});
  add_if(setup.random_state, {"--random-state"});
  add_if(waits.random || setup.random_interrupts || setup.random_state,
         {"--seed", std::to_string(setup.seed)});
  add_if(setup.shadow_stack, {"--shadow-stack"});
  add_if(setup.return_predictor, {"--return-predictor"});
  add_if(!setup.checks, {"--no-checks"});

  std::vector<std::string_view> unwanted;
  for (std::size_t kind = 0; kind < kFindingKindNames.size(); ++kind) {
    if (!setup.wanted_checks.has(static_cast<FindingKind>(kind))) {
      unwanted.push_back(kFindingKindNames.at(kind));
    }
  }
  add_if(!unwanted.empty(), {"--no-check", fmt::to_string(fmt::join(unwanted, ","))});
  return words;
}

std::string shell_command(const std::vector<std::string>& words) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("-_/.,:=+@").contains(static_cast<char>(c));
  };
  std::vector<std::string> quoted;
  for (const std::string& word : words) {
    std::string text;
    for (const char c : word) text += c == '\'' ? std::string("'\\''") : std::string(1, c);
    const bool plain = !word.empty() && std::ranges::all_of(word, is_plain);
    quoted.push_back(plain ? word : "'" + text + "'");
  }
  return fmt::to_string(fmt::join(quoted, " "));
}

void write_program(const Campaign& campaign, const Trial& trial,
                   const std::filesystem::path& path) {
  std::string command = shell_command(repeat_words(campaign, trial.setup, path));
  std::ranges::replace(command, '\n', '?');  // a comment has one line
  OutputFile file(path);
  file.stream() << "# " << command << '\n' << to_source(trial.sketch, *trial.setup.board);
  file.commit();
}

}  // namespace n2sim::fuzz
