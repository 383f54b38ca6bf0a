#include "app/wave_output.h"

#include <fmt/core.h>

#include "waves/gtkwave_layout.h"

namespace n2sim {
namespace {

// A few megabytes.
constexpr Cycle kDefaultWaveCycles = 20'000;

std::filesystem::path layout_path_for(std::filesystem::path wave) {
  if (wave.extension() != ".vcd") {
    throw InputError(wave.string(), "the name of a waveform must end in .vcd");
  }
  return wave.replace_extension(".gtkw");
}

}  // namespace

Window window_of(const std::optional<Window>& asked, Cycle last, Cycle most) {
  if (!asked) return {last - std::min(last, most), last};
  if (asked->from > last) {
    throw InputError({}, fmt::format("--window starts at cycle {}, but the run stopped in cycle {}",
                                     asked->from, last));
  }
  return {asked->from, std::min(asked->to, last)};
}

WaveOutput::WaveOutput(const Options& options, Outputs& outputs)
    : options_(options),
      layout_path_(layout_path_for(options.wave)),
      wave_(outputs.open(options.wave)),
      layout_(outputs.open(layout_path_)) {}

std::string WaveOutput::write(Bench& bench, const Recording& recording, const World& ended) {
  const Window window = window_of(options_.window, ended.cycle, kDefaultWaveCycles);
  WaveRecorder recorder(wave_, ended.program());
  recording.replay(bench, window, ended.cycle, recorder);
  write_gtkwave_layout(layout_, layout_path_, options_.wave, recorder.finish());
  const bool cut = !options_.window && window.from != 0;
  return fmt::format("waveform of cycles {} to {}{}: gtkwave {}\n", window.from, window.to,
                     cut ? " only (choose others with --window FROM:TO)" : "",
                     layout_path_.string());
}

}  // namespace n2sim
