#include "tests/mutation/mutant_list.h"

#include <fmt/core.h>

#include <map>
#include <sstream>

#include "assembler/files.h"

namespace n2sim::strength {
namespace {

using Arguments = std::map<std::string, std::string>;

// From FILE:LINE.COLUMN-LINE.COLUMN.
std::string place_of(const std::string& source) {
  const std::size_t colon = source.find(':');
  if (colon == std::string::npos) return {};
  const int first = std::stoi(source.substr(colon + 1));
  const int last = std::stoi(source.substr(source.rfind('-') + 1));
  return fmt::format("{}:{}{}", source.substr(0, colon), first,
                     first == last ? "" : fmt::format("-{}", last));
}

std::string change_of(Arguments& given) {
  const std::string other = fmt::format("{}[{}]", given["-port"], given["-ctrlbit"]);
  const Arguments effects{{"inv", "inverted"},
                          {"const0", "stuck at 0"},
                          {"const1", "stuck at 1"},
                          {"cnot0", "inverted while " + other + " is 0"},
                          {"cnot1", "inverted while " + other + " is 1"}};
  const std::string& cell = given["-cell"];
  const std::string wire =
      given.contains("-wire") ? fmt::format(" ({}[{}])", given["-wire"], given["-wirebit"]) : "";
  return fmt::format("{} {}[{}]{} {}", cell.substr(1, cell.find('$', 1) - 1), given["-port"],
                     given["-portbit"], wire, effects.at(given["-mode"]));
}

}  // namespace

std::vector<Mutant> read_mutants(const std::filesystem::path& list) {
  std::vector<Mutant> mutants;
  std::istringstream lines(read_file(list));
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    Mutant mutant;
    std::string skipped;
    words >> skipped >> skipped >> skipped >> skipped >> mutant.number;
    Arguments given;
    for (std::string option, value; words >> option >> value;) {
      if (!value.ends_with(":0.0-0.0")) given[option] = value;
    }
    mutant.place = given.contains("-src") ? place_of(given["-src"]) : given["-module"];
    mutant.change = change_of(given);
    mutants.push_back(mutant);
  }
  return mutants;
}

}  // namespace n2sim::strength
