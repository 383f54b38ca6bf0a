#include "waves/page/signal_tracks.h"

#include <fmt/core.h>

#include "waves/lanes.h"

namespace n2sim::page {

SignalTracks::SignalTracks(Archive& archive)
    : archive_(archive),
      step_(archive.track("step")),
      transfer_(archive.track("transfer")),
      stall_(archive.track("stall")),
      flush_(archive.track("flush")),
      link_write_(archive.track("link_write")),
      irq_(archive.track("irq")) {}

void SignalTracks::start(const RegisterValues& registers) {
  for (unsigned i = 0; i < kRegisterCount; ++i) {
    archive_.add_row("register", {{"name", archive_.text(name(static_cast<Reg>(i)))}});
    registers_.push_back(archive_.track(fmt::format("r{}", i)));
    registers_.back().set(0, registers.at(i));
  }
}

void SignalTracks::add(Number time, const CycleView& view, bool stopped) {
  const CoreView& core = view.leader();
  const Inputs& inputs = view.inputs;
  const Retirement& retired = core.retirement;
  if (retired.valid && retired.rd != Reg::zero) {
    registers_.at(number(retired.rd)).set(time, retired.rd_value);
  }

  std::size_t index = 0;
  for_each_signal(core, core, [&](Signal signal, auto value, auto /*the same*/) {
    if (index == signals_.size()) {
      archive_.add_row("signal", {{"name", archive_.text(signal.name)}, {"width", signal.width}});
      signals_.push_back(archive_.track("signal." + std::string(signal.name)));
    }
    signals_[index++].set(time, signal.valid ? static_cast<Number>(value) : kNone);
  });

  irq_.set(time, inputs.irq);
  link_write_.set(time, writes_link(core) ? 1 : 0);
  if (const auto* dp = std::get_if<step::Datapath>(&core.probe)) {
    step_.set(time, archive_.text(name(dp->step)));
    transfer_.set(time, archive_.text(transfer_of(*dp)));
    const bool waits = (core.instruction.read && inputs.instruction.waitrequest) ||
                       ((core.data.read || core.data.write) && inputs.data.waitrequest);
    stall_.set(time, waits && !stopped ? archive_.text(name(pipeline::Stall::bus_wait)) : kNone);
  } else {
    const auto& probe = std::get<pipeline::Probe>(core.probe);
    stall_.set(time, stopped ? kNone : archive_.text(name(probe.stall)));
    flush_.set(time, archive_.text(name(probe.flush)));
  }
}

}  // namespace n2sim::page
