#include "app/replay_outputs.h"

#include <fmt/core.h>

#include <sstream>

#include "app/terminal.h"
#include "app/viewer.h"
#include "waves/background_writer.h"
#include "waves/call_window.h"
#include "waves/diagram_maker.h"
#include "waves/fst_writer.h"
#include "waves/konata_log.h"
#include "waves/page/page.h"
#include "waves/pipeline_chart.h"
#include "waves/vcd_writer.h"
#include "waves/viewer_layouts.h"

namespace n2sim {
namespace {

// For a command that the user may paste.
std::string shell_word(const std::string& text) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-./").contains(static_cast<char>(c));
  };
  if (std::ranges::all_of(text, plain)) return text;
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

// Unless --window names the cycles, no output is more than some megabytes, or screens.
constexpr Cycle kDefaultFileCycles = 20'000;
constexpr Cycle kDefaultChartCycles = 1'000;

Options::Path beside(Options::Path path, const char* extension) {
  return path.replace_extension(extension);
}

}  // namespace

// Which cycles each output gets.
class ReplayOutputs::Replay {
 public:
  Replay(const Options& options, Bench& its_bench, const Recording& its_recording,
         const World& world)
      : bench(its_bench), recording(its_recording), ended(world), asked_(options.window) {
    if (asked_ && asked_->from > ended.cycle) {
      throw InputError({},
                       fmt::format("--window starts at cycle {}, but the run stopped in cycle {}",
                                   asked_->from, ended.cycle));
    }
    if (options.window_call) {
      call_ = find_call(bench, recording, ended, *options.window_call);
    }
  }

  // `most` bounds all but a window that was given in cycles.
  Window window(Cycle most) const {
    if (asked_) return {asked_->from, std::min(asked_->to, ended.cycle)};
    if (call_) return {call_->from, std::min(call_->to, call_->from + most)};
    // A run that went on after a finding may have left it far behind.
    const auto& findings = ended.verdict.findings;
    const bool went_on =
        ended.verdict.status == Status::halted || ended.verdict.status == Status::limit;
    Cycle last = ended.cycle;
    if (went_on && !findings.empty() && findings.front().cycle + most < last) {
      last = std::max(most, findings.front().cycle + most / 10);
    }
    return {last - std::min(last, most), last};
  }

  std::string describe(Window shown) const {
    const bool cut = call_ ? shown.to != call_->to : !asked_ && shown.cycles() <= ended.cycle;
    return fmt::format("cycles {} to {}{}", shown.from, shown.to,
                       cut ? " only (choose others with --window FROM:TO)" : "");
  }

  std::string show(StageTracker& tracker, Cycle most) const {
    recording.replay(bench, window(most), ended, tracker);
    tracker.finish();
    return describe(window(most));
  }

  Bench& bench;
  const Recording& recording;
  const World& ended;

 private:
  std::optional<Window> asked_;
  std::optional<Window> call_;
};

ReplayOutputs::ReplayOutputs(const Options& options, const Program& program, Outputs& outputs)
    : options_(options) {
  for (const Options::Path& path : options.waves) add_wave(path, outputs);
  if (!options.html.empty()) page_ = &outputs.open(options.html);
  if (!options.html.empty() && options.html != "-") viewable_.push_back(options.html);
  if (!options.chart.empty()) chart_ = &outputs.open(options.chart);
  if (!options.konata.empty()) konata_ = &outputs.open(options.konata);

  if ((options.window || options.window_call) && !any()) {
    throw InputError({}, "--window needs --wave, --html, --pipeline or --konata");
  }
  if (options.window_call) subroutine_of(program, *options.window_call);
  if (options.open && viewable_.empty()) {
    throw InputError({}, "--open needs --html, or --wave with a .fst, .vcd or .svg file");
  }
  if ((options.internals || !options.lanes) && traces_.empty()) {
    throw InputError({}, fmt::format("{} needs --wave with a .fst or .vcd file",
                                     options.internals ? "--internals" : "--no-lanes"));
  }
  if (options.internals && options.setup.sides == Sides::model) {
    throw InputError({}, "--internals needs the RTL: use cosim, or run with --rtl-only");
  }
  // A diagram or a page may yet refuse the window, which should not wait for a long trace.
  const bool may_refuse = !diagrams_.empty() || page_ != nullptr;
  if (!traces_.empty() && options.window && options.window->from == 0 && !may_refuse) {
    live_ = make_wave_recorder({*options.window, options.internals, options.lanes},
                               *traces_.front().writer);
  }
}

void ReplayOutputs::add_wave(const Options::Path& path, Outputs& outputs) {
  const Options::Path extension = path.extension();
  if (path == "-" || extension == ".svg" || extension == ".json" || extension == ".txt") {
    diagrams_.push_back({path, &outputs.open(path)});
    if (extension == ".svg") viewable_.push_back(path);
    return;
  }
  if (extension != ".fst" && extension != ".vcd") {
    throw InputError(path.string(),
                     "the name of a waveform must end in .fst, .vcd, .svg, .json or .txt");
  }
  const auto make_writer = extension == ".fst" ? make_fst_writer : make_vcd_writer;
  TraceFile trace{path, in_background(make_writer({outputs.open(path), path.string()}))};
  const Options::Path layout = beside(path, ".gtkw");
  if (std::ranges::count(viewable_, layout) == 0) {
    trace.gtkwave = &outputs.open(layout);
    trace.surfer = &outputs.open(beside(path, ".sucl"));
    viewable_.push_back(layout);
  }
  traces_.push_back(std::move(trace));
}

// Those with a limit come first, so that a window too long for them is refused at once.
std::string ReplayOutputs::write(Bench& bench, const Recording& recording, const Run& ended) {
  const Replay replay(options_, bench, recording, ended.world);
  std::string notes = write_diagrams(replay);
  if (page_ != nullptr) {
    const Window window = replay.window(kPageCycles);
    const std::string sources =
        write_page(*page_, bench, recording, ended, window, options_.sources.front());
    notes += fmt::format("page of {}\n{}", replay.describe(window), sources);
  }
  if (chart_ != nullptr) {
    PipelineChart chart(*chart_, ended.world.program());
    notes += fmt::format("chart of {}\n", replay.show(chart, kDefaultChartCycles));
  }
  if (konata_ != nullptr) {
    KonataLog log(*konata_, ended.world.program());
    notes += fmt::format("Konata log of {}\n", replay.show(log, kDefaultFileCycles));
  }
  for (const TraceFile& trace : traces_) notes += write_trace(replay, trace);
  return notes;
}

std::string ReplayOutputs::write_diagrams(const Replay& replay) const {
  if (diagrams_.empty()) return {};
  const Window window = replay.window(kDiagramCycles);
  if (window.to - window.from > kMaxDiagramCycles) {
    throw InputError({}, fmt::format("--window has {} cycles, but a diagram holds {}: use a "
                                     "shorter one, or a .fst file",
                                     window.cycles(), kMaxDiagramCycles));
  }
  const Diagram diagram = make_diagram(replay.bench, replay.recording, replay.ended, window);
  for (const auto& [path, out] : diagrams_) {
    const Options::Path extension = path.extension();
    const auto draw = extension == ".svg"    ? write_svg
                      : extension == ".json" ? write_wavedrom
                                             : write_text;
    draw(*out, diagram);
  }
  return fmt::format("diagram of {}\n", replay.describe(window));
}

std::string ReplayOutputs::write_trace(const Replay& replay, const TraceFile& trace) const {
  const Window window = replay.window(kDefaultFileCycles);
  // A Ctrl-C that stopped the run still wants its trace. One that comes now cuts it short.
  const auto cut_short = [before = Terminal::interruptions()] {
    return Terminal::interruptions() != before;
  };
  const WaveOutline outline =
      live_ && &trace == &traces_.front()
          ? live_->finish()
          : record_wave(replay.bench, replay.recording, replay.ended,
                        {window, options_.internals, options_.lanes, cut_short}, *trace.writer);
  const std::string note =
      fmt::format("waveform of {}{}: ", replay.describe(outline.cycles),
                  outline.cycles.to != window.to ? ", cut short by Ctrl-C" : "");
  if (trace.gtkwave == nullptr) return note + trace.path.string() + "\n";
  const Options::Path layout = beside(trace.path, ".gtkw");
  write_gtkwave_layout(*trace.gtkwave, layout, trace.path, outline);
  write_surfer_commands(*trace.surfer, outline);
  return note + fmt::format("gtkwave {}\n", shell_word(layout.string()));
}

std::string ReplayOutputs::open_viewers() const {
  if (!options_.open) return {};
  std::string warnings;
  for (const Options::Path& path : viewable_) {
    warnings += start_viewer(path.extension() == ".gtkw" ? "gtkwave" : "xdg-open", path);
  }
  return warnings;
}

std::string divergence_diagram(Bench& bench, const Recording& recording, const World& ended) {
  std::ostringstream text;
  if (ended.verdict.divergence) write_text(text, make_divergence_diagram(bench, recording, ended));
  return text.str();
}

}  // namespace n2sim
