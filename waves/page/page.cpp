#include "waves/page/page.h"

#include <fmt/core.h>

#include <ostream>

#include "testbench/bench/recording.h"
#include "waves/page/datapath_wires.h"
#include "waves/page/outcome.h"
#include "waves/page/pipeline_rows.h"
#include "waves/page/shell.h"
#include "waves/page/signal_tracks.h"
#include "waves/page/stack_history.h"

namespace n2sim::page {
namespace {

class Recorder : public Observer {
 public:
  Recorder(Archive& archive, const World& ended, Window window)
      : archive_(archive), ended_(ended), window_(window), current_(archive.track("current")) {}

  void on_replay(const Run& run) override {
    world_ = &run.world;
    signals_.start(run.registers());
    stack_.emplace(archive_, ended_.program(), world_->calls, world_->memory);
    if (ended_.setup.core == CoreKind::f) pipeline_.emplace(archive_, code_, window_.from);
  }

  void on_cycle(const CycleView& view) override {
    const auto time = static_cast<Number>(view.cycle - window_.from);
    const CoreView& core = view.leader();
    if (const auto* dp = std::get_if<step::Datapath>(&core.probe)) wires_.add(time, *dp);
    if (view.cycle > window_.to) return;

    const bool stopped = view.cycle == ended_.cycle;
    signals_.add(time, view, stopped);
    if (pipeline_) pipeline_->on_cycle(view);
    const bool writes = core.data.write && !view.inputs.data.waitrequest;
    stack_->begin_cycle(time, writes ? std::optional(core.data.address) : std::nullopt);
    if (time == 0 || core.retirement.valid) begin_instruction(time, core.retirement, stopped);
    if (stopped) {
      const auto& divergence = ended_.verdict.divergence;
      const Address pc = ended_.verdict.pc;
      current_.set(time, code_.row_of(pc, divergence ? divergence->instruction : word_at(pc)));
    }
  }

  void finish(std::string_view title, SourceFinder& sources) {
    if (pipeline_) pipeline_->finish();
    stack_->write(static_cast<Number>(window_.to - window_.from + 1));
    write_outcome(archive_, code_, ended_, window_, title);
    code_.write(archive_, ended_.program(), sources, ended_.memory);
  }

 private:
  // The current instruction is the oldest that has not retired: the state shown is that before it.
  void begin_instruction(Number time, const Retirement& retired, bool stopped) {
    Column& starts = archive_.column("instruction_starts");
    // A ret that stops the run is shown in the frame that it failed to leave.
    const bool follows =
        time != 0 && (!stopped || decode(retired.instruction).action != Action::ret);
    if (follows && stack_->retire(retired)) archive_.column("call_starts").add(starts.last());
    starts.add(time);
    const Address pc = retired.valid ? retired.next_pc : world_->next_pc;
    if (!stopped) current_.set(time, code_.row_of(pc, word_at(pc)));
  }

  Word word_at(Address pc) const {
    constexpr Word kBret = instruction_named("bret")->bits;
    return pc == kBreakAddress ? kBret : world_->memory.word(pc);
  }

  Archive& archive_;
  const World& ended_;
  const World* world_ = nullptr;  // of the replay, and only while it lasts
  Window window_;
  Track current_;
  CodeTable code_;
  SignalTracks signals_{archive_};
  DatapathWires wires_{archive_};
  std::optional<StackHistory> stack_;
  std::optional<PipelineRows> pipeline_;
};

}  // namespace
}  // namespace n2sim::page

namespace n2sim {

std::string write_page(std::ostream& out, Bench& bench, const Recording& recording,
                       const Run& ended, Window window, const std::filesystem::path& loaded) {
  const Cycle last = ended.world.cycle;
  window.to = std::min(window.to, last);
  if (window.from > window.to) {
    throw InputError({}, fmt::format("the page starts at cycle {}, but the run stopped in cycle {}",
                                     window.from, last));
  }
  if (window.to - window.from > kMaxPageCycles) {
    throw InputError({}, fmt::format("a page holds at most {} cycles: choose fewer with --window",
                                     kMaxPageCycles));
  }

  page::Archive archive;
  page::Recorder recorder(archive, ended.world, window);
  // One cycle more shows what the last one's edge did.
  recording.replay(bench, {window.from, std::min(window.to + 1, last)}, ended.world, recorder);
  page::SourceFinder sources(ended.world.program(), loaded);
  recorder.finish(loaded.filename().string(), sources);
  out << page::kBeforeData << archive.to_base64() << page::kAfterData;
  return sources.notes();
}

}  // namespace n2sim
