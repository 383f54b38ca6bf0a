// When an Avalon slave accepts a request, and when a pipelined read returns.
#pragma once

#include "sc_model/common/ports.h"
#include "testbench/bench/setup.h"

namespace n2sim {

// What chance has in store for one port in one cycle.
struct BusNoise {
  bool wait = false;
  bool delay_data = false;
  Word garbage = 0;  // on readdata while it means nothing, to catch a core that samples it

  static constexpr BusNoise at(std::uint64_t seed, unsigned port, Cycle cycle) {
    const std::uint64_t bits = random_bits(seed, cycle * 2 + port);
    return {bits % 8 < 3, (bits >> 3) % 4 == 0, static_cast<Word>(bits >> 32)};
  }
};

class AvalonTiming {
 public:
  // Random waitrequest is also raised while the bus is idle, as Avalon allows.
  constexpr bool waitrequest(bool requested, const WaitStates& waits, const BusNoise& noise) {
    const bool wait = noise.wait || (requested && waited_ < waits.fixed) || pending_ == kMaxPending;
    waited_ = requested && wait ? waited_ + 1 : 0;
    return wait;
  }

  // For a pipelined port: data comes back in order, and a cycle later at the earliest.
  constexpr void accept_read(Word data) {
    if (pending_ == 0) oldest_ = data;
    newest_ = data;
    ++pending_;
  }

  constexpr void return_read(BusResponse& response, const BusNoise& noise) {
    if (pending_ == 0 || noise.delay_data) return;
    response.readdatavalid = true;
    response.readdata = oldest_;
    oldest_ = newest_;
    --pending_;
  }

 private:
  static constexpr unsigned kMaxPending = 2;

  unsigned waited_ = 0;
  unsigned pending_ = 0;
  Word oldest_ = 0;
  Word newest_ = 0;
};

}  // namespace n2sim
