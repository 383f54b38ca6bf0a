// The step counter.
#pragma once

#include "sc_model/step/step_datapath.h"

namespace n2sim::step {

constexpr void sequence(Datapath& dp, Progress progress) {
  dp.retired = dp.step == Step::T5;
  if (progress == Progress::working) ++dp.count;
  if (progress == Progress::done) {
    dp.count = 0;
    dp.step = dp.retired ? Step::T1 : static_cast<Step>(static_cast<int>(dp.step) + 1);
  }
}

}  // namespace n2sim::step
