#include "assembler/source/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "assembler/source/limits.h"
#include "assembler/source/merge.h"

namespace n2sim::assembly {
namespace {

// The order in memory. A section of another name follows the standard one that it resembles.
enum class Rank {
  reset,
  exceptions,
  text,
  other_code,
  rodata,
  other_constants,
  data,
  other_data,
  small_data,
  small_bss,
  bss,
  other_zeros,
};

std::pair<Rank, std::string_view> destination(const InputSection& section) {
  constexpr std::array<std::pair<Rank, std::string_view>, 8> kStandard{{
      {Rank::reset, ".reset"},
      {Rank::exceptions, ".exceptions"},
      {Rank::text, ".text"},
      {Rank::rodata, ".rodata"},
      {Rank::data, ".data"},
      {Rank::small_data, ".sdata"},
      {Rank::small_bss, ".sbss"},
      {Rank::bss, ".bss"},
  }};
  for (const auto& standard : kStandard) {
    if (in_family(section.name, standard.second)) return standard;
  }
  if (section.flags.zeros) return {Rank::other_zeros, section.name};
  if (section.flags.executable) return {Rank::other_code, section.name};
  return {section.flags.writable ? Rank::other_data : Rank::other_constants, section.name};
}

using Ranked = std::pair<Rank, OutputSection>;

std::vector<Ranked> gather(Units& units, Reporter& reporter) {
  std::vector<Ranked> outputs;
  std::map<std::string_view, std::size_t> by_name;
  for (Unit& unit : units) {
    for (InputSection& section : unit.emitter.sections()) {
      if (section.flags.loaded) {
        const auto [rank, name] = destination(section);
        const auto [entry, is_new] = by_name.try_emplace(name, outputs.size());
        if (is_new) outputs.push_back({rank, {.name = std::string(name)}});
        outputs[entry->second].second.inputs.push_back(&section);
      } else if (section.size != 0) {
        reporter.warning(section.place,
                         fmt::format("{0} is not loaded into memory: write .section {0}, \"aw\" "
                                     "for data, or \"ax\" for code",
                                     section.name));
      }
    }
  }
  std::ranges::stable_sort(outputs, {}, &Ranked::first);
  for (auto& [rank, output] : outputs) {
    std::ranges::stable_partition(output.inputs, [](auto* input) {
      return input->name != kCommonSection && input->name != kSmallCommonSection;
    });
    merge_sections(output.inputs);
  }
  return outputs;
}

// Returns the end.
std::uint64_t place(OutputSection& output, std::uint64_t at, Workspace& workspace) {
  output.address = at;
  for (InputSection* input : output.inputs) {
    if (input->size == 0 && !input->moved.empty()) continue;  // all of it went elsewhere
    at = align_up(at, input->alignment);
    input->address = at;
    at += input->size;
    if (at > workspace.options.origin + kMaxImageBytes || at > ~Address{0}) {
      workspace.reporter.stop(input->place, image_limit_message());
    }
  }
  output.size = at - output.address;
  return at;
}

}  // namespace

Layout lay_out(Units& units, Workspace& workspace) {
  const AssemblyOptions& options = workspace.options;
  Layout layout;
  std::uint64_t at = options.origin;
  for (auto& [rank, output] : gather(units, workspace.reporter)) {
    const auto filled = std::ranges::find_if(output.inputs, [](auto* in) { return in->size != 0; });
    const Word alignment = std::ranges::max(output.inputs, {}, &InputSection::alignment)->alignment;
    std::uint64_t start = rank == Rank::reset ? at : align_up(at, alignment);
    if (rank == Rank::exceptions) start = options.exception_vector;
    if (filled == output.inputs.end()) {
      for (InputSection* input : output.inputs) input->address = start;
    } else {
      if (start < at) {
        workspace.reporter.error(
            (*filled)->place,
            fmt::format(".exceptions at {:#x} overlaps .reset, which ends at {:#x}: keep only a "
                        "jump in .reset, and put the rest in .text",
                        start, at));
      }
      at = place(output, std::max(start, at), workspace);
      layout.sections.push_back(std::move(output));
    }
    if (rank <= Rank::other_code) layout.text_end = at;
    if (rank <= Rank::other_data) layout.gp = align_up(at, 16) + 0x7ff0;
    if (rank <= Rank::small_data) layout.data_end = at;
  }
  layout.end = at;
  return layout;
}

}  // namespace n2sim::assembly
