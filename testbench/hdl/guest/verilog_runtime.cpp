// The part of a Verilog core's library that is the same for every design: Verilator's run-time
// library, with its ways of printing, stopping and opening files handed to n2sim.
#include <cstdarg>
#include <cstdio>

int n2sim_print(const char* format, ...);
void vl_stop_maybe(const char* file, int line, const char* scope, bool maybe);
#define VL_PRINTF n2sim_print
#define VL_USER_FINISH
#define VL_USER_STOP
#define VL_USER_STOP_MAYBE
#define VL_USER_FATAL

#include <verilated.cpp>
#include <verilated_threads.cpp>

#include "verilog_glue.h"

namespace n2sim::guest {
namespace {

[[noreturn, gnu::noinline]] void escape() { __builtin_longjmp(way_out, 1); }

[[noreturn]] void stop(Stop why, const char* file, int line, const char* message) {
  host->stopping(why, file, line, message);
  escape();
}

// Newer releases of Verilator have the first, and older ones the second.
template <class Var>
auto width_of(const Var& variable, int) -> decltype(unsigned(variable.entBits())) {
  return variable.entBits();
}
template <class Var>
unsigned width_of(const Var& variable, long) {
  return variable.packed().elements();
}

void declare_variables(VerilatedContext& context) {
  for (const auto& [path, scope] : *context.scopeNameMap()) {
    if (scope->varsp() == nullptr) continue;
    for (const auto& [name, variable] : *scope->varsp()) {
      const bool is_bits = variable.vltype() >= VLVT_UINT8 && variable.vltype() <= VLVT_WDATA;
      if (variable.isParam() || !is_bits || variable.udims() > 1) continue;
      const bool is_memory = variable.udims() == 1;
      host->declare({path, name, variable.datap(), width_of(variable, 0), variable.entSize(),
                     is_memory ? variable.elements(1) : 0, is_memory ? variable.low(1) : 0});
    }
  }
}

void power_up(Model* model) {
  model->design = glue::make(&model->context);
  declare_variables(model->context);
  model->root = glue::start(model->design, model->pins);
}

// Verilator keeps a pointer to the context that was made last, which must never dangle.
void leave_context() {
  static auto* const lasting = new VerilatedContext;
  Verilated::threadContextp(lasting);
}

bool create(Model** made, Host* its_host, std::uint64_t* pins, std::size_t clock, int seed) {
  Model* model = *made = new Model;
  model->host = its_host;
  model->pins = pins;
  Verilated::threadContextp(&model->context);
  model->context.threads(1);
  model->context.commandArgs(0, static_cast<const char**>(nullptr));
  model->context.randReset(seed == 0 ? 0 : 2);
  model->context.randSeed(seed == 0 ? 1 : seed);
  if (!guarded<power_up>(model)) return false;
  model->clock = glue::clock_pin(model->root, clock);
  if (model->clock == nullptr) model->clock = &model->no_clock;
  return true;
}

void destroy(Model* model) {
  VerilatedContext* const current = Verilated::threadContextp();
  const bool was_current = current == &model->context;
  Verilated::threadContextp(&model->context);
  glue::unmake(model->design);
  delete model;
  was_current ? leave_context() : Verilated::threadContextp(current);
}

}  // namespace

void report(const std::exception& error) {
  const bool no_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
  host->stopping(no_memory ? Stop::no_memory : Stop::fatal, "", 0, error.what());
}

}  // namespace n2sim::guest

using namespace n2sim;

int n2sim_print(const char* format, ...) {
  char text[4096];
  va_list arguments;
  va_start(arguments, format);
  const int length = std::vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  guest::host->print(text);
  return length;
}

void vl_finish(const char* file, int line, const char*) {
  guest::stop(guest::Stop::finish, file, line, "");
}
void vl_stop(const char* file, int line, const char*) {
  guest::stop(guest::Stop::stop, file, line, "");
}
void vl_stop_maybe(const char* file, int line, const char*, bool) { vl_stop(file, line, ""); }
void vl_fatal(const char* file, int line, const char*, const char* message) {
  guest::stop(guest::Stop::fatal, file, line, message);
}

// The linker sends every fopen of the library here.
extern "C" std::FILE* __wrap_fopen(const char* name, const char* mode) {
  std::FILE* file = guest::host->open(name, mode);
  if (file == nullptr) guest::escape();
  return file;
}

extern "C" [[gnu::visibility("default")]] const guest::Library* n2sim_library() {
  using namespace guest;
  static const Library library{glue::kTop, glue::kPorts, glue::kStateBytes, create, glue::steps_for,
                               destroy,    escape};
  return &library;
}
