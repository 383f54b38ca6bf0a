#include "app/grade/link.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "app/load.h"
#include "assembler/files.h"
#include "assembler/formats/elf.h"
#include "assembler/formats/formats.h"
#include "assembler/formats/srecord.h"
#include "assembler/source/guest.h"
#include "testbench/board/fit.h"

namespace n2sim::grade {
namespace {

constexpr std::size_t kMostImageBytes = std::size_t{32} << 20;

bool is_shared(const Case& test, const Path& file) {
  const Path real = weakly_canonical(file);
  return std::ranges::any_of(
      test.include, [&](const Path& folder) { return lies_within(real, canonical(folder)); });
}

void check_harness(const Case& test) {
  try {
    load_program(test.harness, assembly_options(*test.setup.board, test.include));
  } catch (const InputError& error) {
    std::vector<Diagnostic> mistakes = error.diagnostics();
    // Those are for the submission to define.
    std::erase_if(mistakes, [](const Diagnostic& mistake) {
      return mistake.severity != Severity::error || mistake.message.contains("' is not defined") ||
             mistake.message.starts_with("the program is empty");
    });
    if (!mistakes.empty()) throw InputError(mistakes);
  }
}

// `included` gets the student's files that another of them reads, even if this throws.
Linked link_files(const Submission& submission, const Case& test,
                  const std::vector<Submission::File>& files, std::set<Path>& included) {
  std::vector<SourceFile> sources;
  for (const auto& [name, file, by_pattern] : files) {
    if ((is_elf(file.text) || is_srecords(file.text)) && !name.ends_with(".elf")) {
      throw InputError(file.path, "this is an assembled program: hand in its source");
    }
    sources.push_back(file);
  }
  Guest guest{.sources = sources.size()};
  guest.missing_file_advice =
      submission.is_folder() ? "only files within the submission's folder can be included"
                             : "a submission of one file can include no other, so hand in a folder";

  // The harness may read what it likes but the student's files, and so may what it includes.
  std::set<std::string> trusted(test.harness.begin(), test.harness.end());
  std::uintmax_t included_bytes = 0;
  guest.may_read = [&](const std::string& from, const Path& file) {
    if (is_shared(test, file) && (trusted.contains(from) || !submission.is_harness(file)))
      return true;
    if (trusted.contains(from)) {
      const bool beside = lies_within(canonical(file), canonical(Path(from)).parent_path());
      if (!beside && submission.owns(file)) return false;
      trusted.insert(file);
      return true;
    }
    if (!submission.owns(file)) return false;
    Submission::check_size(file, included_bytes);
    if (!equivalent(file, Path(from))) included.insert(canonical(file));
    return true;
  };
  if (!test.harness.empty()) {
    // A gap, so that code with no ret does not run on into the harness.
    sources.push_back({"<end of the submission>", ".text\n.org 4\n"});
    ++guest.sources;
  }
  for (const Path& path : test.harness) sources.push_back({path, read_file(path)});

  AssemblyOptions options = assembly_options(*test.setup.board, test.include);
  options.guest = &guest;
  Linked linked{load_files(std::move(sources), options), std::move(guest.host_symbols),
                std::move(guest.host_sections)};
  std::ranges::stable_sort(linked.harness_symbols, std::greater(), &Symbol::global);
  std::size_t bytes = 0;
  for (const Section& section : linked.program.sections) bytes += section.bytes.size();
  if (bytes > kMostImageBytes) {
    throw InputError({},
                     fmt::format("the program is over the limit of {} MiB", kMostImageBytes >> 20));
  }
  check_fit(linked.program, *test.setup.board);
  const auto handler = std::ranges::find(linked.harness_sections, ".exceptions", &Section::name);
  if (handler != linked.harness_sections.end() &&
      handler->address != test.setup.board->exception_vector) {
    throw InputError({},
                     "the lab has its own exception handler: take out your .exceptions section");
  }
  return linked;
}

}  // namespace

const Section* Linked::harness_section_at(Address address) const {
  for (const Section& section : harness_sections) {
    if (address - section.address < section.size) return &section;
  }
  return nullptr;
}

std::optional<Word> Linked::harness_symbol(std::string_view name) const {
  const auto found = std::ranges::find(harness_symbols, name, &Symbol::name);
  return found == harness_symbols.end() ? std::nullopt : std::optional(found->value);
}

// A pattern also finds the files that are there to be included. Only the assembler can tell which.
Linked link(const Submission& submission, const Case& test) {
  std::vector<Submission::File> files = submission.files_for(test);
  std::set<Path> included;
  const auto drop_included = [&] {
    return 0 != std::erase_if(files, [&](const Submission::File& file) {
             return file.by_pattern && included.contains(canonical(Path(file.source.path)));
           });
  };
  try {
    Linked linked = link_files(submission, test, files, included);
    if (!drop_included()) return linked;
  } catch (const InputError&) {
    if (!drop_included() || files.empty()) throw;
  }
  if (files.empty()) throw InputError({}, "every source is included by another");
  return link_files(submission, test, files, included);
}

// It cannot be linked without a submission, so this asks what is then left undefined.
bool harness_starts(const Case& test) {
  std::vector<SourceFile> sources{{"<probe>", ".data\n.word _start\n"}};
  for (const Path& path : test.harness) sources.push_back({path, read_file(path)});
  try {
    load_files(std::move(sources), assembly_options(*test.setup.board, test.include));
  } catch (const InputError& error) {
    return !std::ranges::contains(error.diagnostics(), "<probe>", &Diagnostic::file);
  }
  return true;
}

void check_harnesses(const Lab& lab) {
  std::set<std::vector<Path>> checked;
  for (const Case& test : lab.cases) {
    if (test.kind != Case::Kind::program || test.harness.empty()) continue;
    if (checked.insert(test.harness).second) check_harness(test);
  }
}

}  // namespace n2sim::grade
