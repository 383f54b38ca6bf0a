#include "waves/diagram_maker.h"

#include <fmt/core.h>

#include <filesystem>

#include "testbench/bench/divergence_report.h"
#include "waves/lanes.h"
#include "waves/plain_text.h"
#include "waves/wave_recorder.h"
#include "waves/wave_table.h"

namespace n2sim {
namespace {

using Shape = Diagram::Shape;
using Tone = Diagram::Tone;

constexpr std::uint64_t kBlank = ~std::uint64_t{0};

class DiagramMaker {
 public:
  DiagramMaker(Bench& bench, const Recording& recording, const World& ended, Window window)
      : ended_(ended),
        side_(ended.setup.sides == Sides::rtl ? "rtl" : "model"),
        pipelined_(ended.setup.core == CoreKind::f),
        diagram_{.first = window.from, .columns = window.cycles()} {
    const WaveOutline outline = record_wave(bench, recording, ended, {window}, table_);
    for (const WaveMarker& marker : outline.markers) {
      if (marker.fault) diagram_.faults.push_back({marker.cycle - window.from, marker.name});
    }
    const auto& files = ended.program().files;
    const std::string file = files.empty() || files[0].text.empty()
                                 ? ""
                                 : std::filesystem::path(files[0].path).filename().string() + ", ";
    diagram_.title = printable(fmt::format("{}core {}, cycles {} to {}", file,
                                           name(ended.setup.core), window.from, window.to));
  }

  Diagram explain_calls() && {
    diagram_.rows.push_back({"clk", Shape::clock});
    add("subroutine", "bench", "subroutine");
    add("call depth", "bench", "call_depth");
    const std::size_t instructions = add_instructions();
    const std::size_t pc = pipelined_ ? add_fetches() : add("PC", side_, "PC", Tone::link);
    if (!pipelined_) add("PC_Temp", side_, "PC_Temp");
    add("link write", side_, "link_write", Tone::link);
    const std::size_t ra = add("ra (r31)", side_, "r31_ra", Tone::link);
    add("sp (r27)", side_, "r27_sp");
    for (const auto& [row, signal] : {std::pair{"push", "stack_push"}, {"pop", "stack_pop"}}) {
      if (diagram_.rows[add(row, side_, signal)].cells.empty()) diagram_.rows.pop_back();
    }
    if (pipelined_) {
      add_pipeline_arrows(instructions, pc, ra);
    } else {
      add_step_arrows(instructions, pc, ra);
    }
    add_differences();
    return std::move(diagram_);
  }

  Diagram explain_divergence() && {
    add_instructions();
    add_differences();
    return std::move(diagram_);
  }

 private:
  const std::vector<std::uint64_t>& values(std::string_view signal) const {
    return table_.find(side_, signal)->values;
  }

  std::string text_of(const WaveVariable& variable, std::uint64_t value) const {
    if (value == kBlank) return "";
    if (variable.width == WaveVariable::kText) return table_.text(value);
    if (variable.width == 1) return value != 0 ? "1" : "";
    if (variable.name == "call_depth") return std::to_string(value);
    if (variable.width == 32) return fmt::format("{:#x}", value);
    return value_text(variable.name, variable.width, static_cast<Word>(value));
  }

  std::size_t add(std::string name, const WaveTable::Column& column, Tone tone) {
    Diagram::Row row{std::move(name), column.variable.width == 1 ? Shape::bit : Shape::bus, tone};
    for (std::size_t i = 0; i < column.values.size(); ++i) {
      std::string text = text_of(column.variable, column.values[i]);
      if (text.empty()) continue;
      if (i != 0 && column.values[i] == column.values[i - 1]) {
        ++row.cells.back().end;
      } else {
        row.cells.push_back({i, i + 1, std::move(text)});
      }
    }
    diagram_.rows.push_back(std::move(row));
    return diagram_.rows.size() - 1;
  }

  std::size_t add(std::string name, std::string_view scope, std::string_view signal,
                  Tone tone = Tone::plain) {
    return add(std::move(name), *table_.find(scope, signal), tone);
  }

  std::size_t add_fetches() {
    WaveTable::Column addresses = *table_.find(side_, "instr_address");
    for (std::size_t i = 0; i < diagram_.columns; ++i) {
      if (values("instr_read")[i] == 0) addresses.values[i] = kBlank;
    }
    return add("PC (fetch)", addresses, Tone::link);
  }

  // Gives the last row. A stage of the pipeline has room for a mnemonic only.
  std::size_t add_instructions() {
    if (!pipelined_) {
      add("step", side_, "step_name");
      return add("instruction", side_, "instruction", Tone::code);
    }
    for (const char* stage : {"F", "D", "E", "M", "A"}) {
      for (Diagram::Cell& cell : diagram_.rows[add(stage, side_, stage, Tone::code)].cells) {
        cell.text = cell.text.substr(0, cell.text.find(' '));
      }
    }
    return diagram_.rows.size() - 1;
  }

  // The report has the last word: it alone knows the register files, and the pin-level face.
  void add_differences() {
    const auto& divergence = ended_.verdict.divergence;
    if (!divergence || divergence->cycle != diagram_.first + diagram_.columns - 1) return;
    constexpr std::size_t kMostSignals = 4;
    const std::span all(divergence->differences);
    for (const auto& [signal, width, model, rtl] : all.first(std::min(all.size(), kMostSignals))) {
      for (const auto& [side, title, value] :
           {std::tuple{"model", "model", model}, {"rtl", "RTL", rtl}}) {
        const WaveTable::Column* traced = table_.find(side, signal);
        WaveTable::Column column =
            traced != nullptr ? *traced : WaveTable::Column{{side, signal, width}};
        column.values.resize(diagram_.columns, kBlank);
        column.values.back() = value;
        add(fmt::format("{} {}", title, signal), column, Tone::fault);
      }
    }
  }

  void add_arrow(Diagram::Point from, Diagram::Point to, bool returns) {
    if (to.column >= diagram_.columns) return;
    diagram_.arrows.push_back({from, to, returns, returns ? "PC from ra" : "link to ra"});
  }

  bool starts_loading_link(std::size_t column, std::string_view source = kPcFromLink) const {
    const auto& sources = values("pc_source");
    return table_.text(sources[column]) == source &&
           (column == 0 ? pipelined_ : sources[column - 1] != sources[column]);
  }

  void add_step_arrows(std::size_t instructions, std::size_t pc, std::size_t ra) {
    for (std::size_t i = 0; i < diagram_.columns; ++i) {
      const Diagram::Cell* cell = diagram_.rows[instructions].cell_at(i);
      if (cell == nullptr) continue;
      const Diagram::Point from{instructions, cell->from};
      if (values("link_write")[i] != 0) add_arrow(from, {ra, i + 1}, false);
      if (cell->text == "ret" && starts_loading_link(i)) add_arrow(from, {pc, i}, true);
    }
  }

  // Whether the instruction that is in D, or else in E, is seen to vanish before it reaches A.
  bool is_flushed(std::size_t column, bool in_d) const {
    const std::uint64_t instruction = values(in_d ? "D" : "E")[column];
    while (++column < diagram_.columns) {
      const auto holds_it = [&](const char* stage) { return values(stage)[column] == instruction; };
      if (holds_it("A")) return false;
      if (!holds_it("D") && !holds_it("E") && !holds_it("M")) return true;
    }
    return false;
  }

  // `a` is the row of stage A, below those of M, E and D.
  void add_pipeline_arrows(std::size_t a, std::size_t pc, std::size_t ra) {
    const auto& waits = table_.find("bench", "instr_waitrequest")->values;
    const auto& reads = values("instr_read");
    for (std::size_t i = 0; i < diagram_.columns; ++i) {
      if (values("link_write")[i] != 0) add_arrow({a, i}, {ra, i + 1}, false);
      const bool guessed = starts_loading_link(i, kPcFromPredictor);
      if (!guessed && !starts_loading_link(i)) continue;
      const std::size_t stage = a - (guessed ? 3 : 2);
      if (diagram_.rows[stage].cell_at(i)->text != "ret" || is_flushed(i, guessed)) continue;
      // A request that is being held has to end first.
      std::size_t load = i;
      while (load < diagram_.columns &&
             (reads[load] == 0 || (load != 0 && reads[load - 1] != 0 && waits[load - 1] != 0))) {
        ++load;
      }
      add_arrow({stage, i}, {pc, load}, true);
      if (guessed && load < diagram_.columns) diagram_.arrows.back().label = "PC from guess";
    }
  }

  const World& ended_;
  std::string_view side_;
  bool pipelined_;
  WaveTable table_;
  Diagram diagram_;
};

}  // namespace

Diagram make_diagram(Bench& bench, const Recording& recording, const World& ended, Window window) {
  return DiagramMaker(bench, recording, ended, window).explain_calls();
}

Diagram make_divergence_diagram(Bench& bench, const Recording& recording, const World& ended) {
  constexpr Cycle kBefore = 6;
  const Window window{ended.cycle - std::min(ended.cycle, kBefore), ended.cycle};
  return DiagramMaker(bench, recording, ended, window).explain_divergence();
}

}  // namespace n2sim
