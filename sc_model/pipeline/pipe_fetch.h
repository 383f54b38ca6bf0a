// F: the pipelined instruction master. The address comes straight from the next-PC multiplexer,
// and the word is in F when it arrives. Two places hold the words that arrive during a stall.
#pragma once

#include "sc_model/pipeline/pipe_hazards.h"

namespace n2sim::pipeline {

struct Fetch {
  static constexpr unsigned kDepth = 2;

  Address request_pc = 0;  // of the next request, unless there is a redirect
  Address pc = 0;          // of the next word to go to D
  Address held_address = 0;
  bool held = false;     // the last request met waitrequest, and must be repeated
  unsigned pending = 0;  // requests without a response, the held one included
  unsigned stale = 0;    // the oldest of those, which a flush has overtaken
  unsigned queued = 0;
  Word first = 0;
  Word second = 0;

  bool operator==(const Fetch&) const = default;

  constexpr Address next_pc(const Redirect& redirect) const {
    return redirect.kills_f() ? redirect.target : request_pc;
  }

  // A request starts only if its word will have a place, so nothing here waits on an input.
  constexpr InstructionRequest request(const Redirect& redirect) const {
    if (held) return {true, held_address};
    return {pending + (redirect.kills_f() ? 0U : queued) < kDepth, next_pc(redirect)};
  }

  constexpr StageProbe word(const BusResponse& response) const {
    if (queued != 0) return {true, pc, first};
    return {response.readdatavalid && stale == 0, pc, response.readdata};
  }

  constexpr void clock(const Redirect& redirect, const InstructionRequest& current,
                       const BusResponse& response, bool stalled) {
    const bool starts = current.read && !held;
    const bool arrived = response.readdatavalid;
    request_pc = next_pc(redirect) + (starts ? 4 : 0);
    held = current.read && response.waitrequest;
    if (held) held_address = current.address;

    if (redirect.kills_f()) {
      pc = redirect.target;
      queued = 0;
      stale = pending - arrived;
    } else {
      queue(arrived && stale == 0, response.readdata, stalled);
      if (arrived && stale != 0) --stale;
    }
    pending = pending + starts - arrived;
  }

 private:
  constexpr void queue(bool arrived, Word data, bool stalled) {
    if (arrived && queued == 0 && !stalled) [[likely]] {
      pc += 4;  // straight on to D
      return;
    }
    if (arrived) {
      if (queued == 0) first = data;
      second = data;
      ++queued;
    }
    if (queued != 0 && !stalled) {
      first = second;
      --queued;
      pc += 4;
    }
  }
};

}  // namespace n2sim::pipeline
