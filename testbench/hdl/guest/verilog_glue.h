// What the few lines that are generated for each design define and use. This header is precompiled.
#pragma once

#include <verilated.h>
#include <verilated_dpi.h>
#include <verilated_syms.h>

#include "verilog_link.h"

// Ours never returns. Knowing that, the compiler can unwind the loops of Verilator's scheduler.
[[gnu::noreturn]] void VL_FATAL_MT(const char* file, int line, const char* scope, const char* text);

struct n2sim::guest::Model {
  Host* host = nullptr;
  std::uint64_t* pins = nullptr;
  void* root = nullptr;
  CData* clock = nullptr;
  CData no_clock = 0;
  VerilatedContext context;
  VerilatedModel* design = nullptr;
};

namespace n2sim::guest {

inline Host* host = nullptr;
inline void* way_out[5];

// Tells the host why the step has been abandoned.
void report(const std::exception& error);

// The built-in form of setjmp saves three words, which is cheap enough for every step.
template <void (*Step)(Model*)>
bool guarded(Model* model) {
  host = model->host;
  if (__builtin_setjmp(way_out) != 0) return false;
  try {
    Step(model);
    return true;
  } catch (const std::exception& error) {
    report(error);
  }
  return false;
}

}  // namespace n2sim::guest

namespace n2sim::glue {

extern const char* const kTop;
extern const guest::PortEntry kPorts[];
extern const std::size_t kStateBytes;

VerilatedModel* make(VerilatedContext* context);
void unmake(VerilatedModel* model);
// Runs the initial blocks, reads the outputs, and gives the root.
void* start(VerilatedModel* model, std::uint64_t* pins);
// Null if that port cannot be a clock.
CData* clock_pin(void* root, std::size_t port);
guest::Steps steps_for(std::size_t clock);

// `Root` is Verilator's, for which drive(), evaluate() and read() are generated. Each step is
// compiled as one piece with them. With a fixed `Clock`, most of the scheduler then folds away.
template <class Root, CData* (*Clock)(guest::Model*), bool kSettles, bool kRises>
[[gnu::always_inline]] inline void step(guest::Model* model) {
  Root& top = *static_cast<Root*>(model->root);
  CData& clock = *Clock(model);
  if constexpr (kSettles) {
    drive(top, model->pins);
    clock = 0;
    evaluate(top);
  }
  if constexpr (kRises) {
    clock = 1;
    evaluate(top);
  }
  read(top, model->pins);
}

inline CData* any_clock(guest::Model* model) { return model->clock; }

template <std::size_t kPort>
CData* fixed_clock(guest::Model* model) {
  return clock_pin(model->root, kPort);
}

template <class Root, CData* (*Clock)(guest::Model*)>
constexpr guest::Steps kSteps{guest::guarded<step<Root, Clock, true, false>>,
                              guest::guarded<step<Root, Clock, false, true>>,
                              guest::guarded<step<Root, Clock, true, true>>};

}  // namespace n2sim::glue
