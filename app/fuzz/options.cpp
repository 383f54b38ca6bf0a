#include <fmt/core.h>

#include "app/commands.h"
#include "app/option_groups.h"
#include "assembler/source/mnemonics.h"

namespace n2sim {
namespace {

constexpr std::uint64_t kMostPrograms = 1'000'000'000'000;
constexpr unsigned kMostFuzzJobs = 1024;

std::uint64_t to_positive(std::string_view option, std::string_view text, std::uint64_t most) {
  const std::uint64_t value = to_number(option, text, most);
  if (value == 0) throw CLI::ValidationError(fmt::format("{}: give 1 or more", option));
  return value;
}

// A pseudo-instruction stands for what it is made of.
void add_opcodes(fuzz::Opcodes& opcodes, const std::string& list) {
  for (const std::string& item : CLI::detail::split(list, ',')) {
    const std::string word = CLI::detail::to_lower(CLI::detail::trim_copy(item));
    if (word == "movia") opcodes.set(opcode_of(instruction_named("orhi")->bits));
    const assembly::Mnemonic* mnemonic = assembly::find_mnemonic(word == "movia" ? "addi" : word);
    if (mnemonic == nullptr) {
      throw CLI::ValidationError(fmt::format("--instructions: '{}' is not an instruction", item));
    }
    opcodes.set(opcode_of(mnemonic->instruction->bits));
  }
}

Shard to_shard(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) {
    throw CLI::ValidationError("--shard: give K/N, such as 1/4 for the first of four");
  }
  const Shard shard{to_number("--shard", text.substr(0, slash)),
                    to_positive("--shard", text.substr(slash + 1), kMostPrograms)};
  if (shard.number == 0 || shard.number > shard.of) {
    throw CLI::ValidationError(fmt::format("--shard: K counts from 1 to {}", shard.of));
  }
  return shard;
}

}  // namespace

void define_fuzz(CLI::App& command, Options& options) {
  FuzzOptions& fuzz = options.fuzz;
  add_core_option(command, options.setup);
  add_board_option(command, options);
  add(command, "--seed", "N", "Decides every program and all that it meets (default 1)",
      [&](const std::string& text) { options.setup.seed = to_number("--seed", text); });
  add(command, "--programs", "N", "How many to run (default 1000)", [&](const std::string& text) {
    fuzz.programs = to_positive("--programs", text, kMostPrograms);
  });
  add(command, "--instructions", "LIST", "Use no others, as in addi,ldw,stw,br",
      [&](const std::string& list) { add_opcodes(fuzz.instructions.emplace(), list); });
  add(command, "-j,--jobs", "N", "How many to run at once (default: one for each processor)",
      [&](const std::string& text) {
        fuzz.jobs = static_cast<unsigned>(to_positive("--jobs", text, kMostFuzzJobs));
      });
  add(command, "--shard", "K/N", "Run the Kth of N equal shares of the programs",
      [&](const std::string& text) { fuzz.shard = to_shard(text); });
  add_path(command, "--out", "Where a failing program goes (default: here)", fuzz.failure_folder)
      ->type_name("DIR");
  add_path(command, "--save", "Write every program there, not only a failing one", fuzz.save_folder)
      ->type_name("DIR");
  add_user_core_options(command, options);

  const std::vector<CLI::Option*> of_a_run = command.get_options(
      [&](const CLI::Option* option) { return option != command.get_help_ptr(); });
  CLI::Option* merge = command.add_option("--merge", "Join the JSON reports of all shards instead")
                           ->type_name("FILE")
                           ->expected(1, -1)
                           ->allow_extra_args()
                           ->each([&](const std::string& path) { fuzz.merge.emplace_back(path); });
  for (CLI::Option* option : of_a_run) merge->excludes(option);

  add_path(command, "--json", "Write the report as JSON; - for standard output", options.json);
  add_path(command, "--junit", "Write the report as JUnit XML", fuzz.junit);
  command.add_flag("-q,--quiet", options.quiet, "Leave out the summary");
}

}  // namespace n2sim
