#include "app/replay_outputs.h"

#include <fmt/core.h>

#include "waves/gtkwave_layout.h"
#include "waves/konata_log.h"
#include "waves/pipeline_chart.h"

namespace n2sim {
namespace {

// Without --window, no output is more than a few megabytes, or screens.
constexpr Cycle kDefaultFileCycles = 20'000;
constexpr Cycle kDefaultChartCycles = 1'000;

Window window_of(const std::optional<Window>& asked, Cycle last, Cycle most) {
  if (!asked) return {last - std::min(last, most), last};
  if (asked->from > last) {
    throw InputError({}, fmt::format("--window starts at cycle {}, but the run stopped in cycle {}",
                                     asked->from, last));
  }
  return {asked->from, std::min(asked->to, last)};
}

}  // namespace

ReplayOutputs::ReplayOutputs(const Options& options, Outputs& outputs) : options_(options) {
  if (!options.wave.empty()) {
    if (options.wave.extension() != ".vcd") {
      throw InputError(options.wave.string(), "the name of a waveform must end in .vcd");
    }
    layout_path_ = std::filesystem::path(options.wave).replace_extension(".gtkw");
    wave_ = &outputs.open(options.wave);
    layout_ = &outputs.open(layout_path_);
  }
  if (!options.chart.empty()) chart_ = &outputs.open(options.chart);
  if (!options.konata.empty()) konata_ = &outputs.open(options.konata);
  if (options.window && !any())
    throw InputError({}, "--window needs --wave, --pipeline or --konata");
}

std::string ReplayOutputs::write(Bench& bench, const Recording& recording, const World& ended) {
  const auto replay = [&](Observer& observer, Cycle most) {
    const Window window = window_of(options_.window, ended.cycle, most);
    recording.replay(bench, window, ended.cycle, observer);
    const bool cut = !options_.window && window.from != 0;
    return fmt::format("cycles {} to {}{}", window.from, window.to,
                       cut ? " only (choose others with --window FROM:TO)" : "");
  };

  std::string notes;
  if (chart_ != nullptr) {
    PipelineChart chart(*chart_, ended.program());
    notes += fmt::format("chart of {}\n", replay(chart, kDefaultChartCycles));
    chart.finish();
  }
  if (konata_ != nullptr) {
    KonataLog log(*konata_, ended.program());
    notes += fmt::format("Konata log of {}\n", replay(log, kDefaultFileCycles));
    log.finish();
  }
  if (wave_ != nullptr) {
    WaveRecorder recorder(*wave_, ended.program());
    notes += fmt::format("waveform of {}: gtkwave {}\n", replay(recorder, kDefaultFileCycles),
                         layout_path_.string());
    write_gtkwave_layout(*layout_, layout_path_, options_.wave, recorder.finish());
  }
  return notes;
}

}  // namespace n2sim
