// Sets the registers of stopped cores as a hardware debugger does: by feeding them instructions.
// So it needs no way into the RTL, and the model and the RTL stay in step, pipeline and all.
// Meanwhile the cores are in a world apart, so the program's cycles and devices stand still.
#pragma once

#include <map>

#include "app/gdb/traps.h"

namespace n2sim::gdb {

// What a program can see of a core.
struct CoreRegisters {
  RegisterValues general{};
  Address pc = 0;
  ControlRegisters control;

  bool operator==(const CoreRegisters&) const = default;
};

CoreRegisters core_registers(Run& run);

class Injector {
 public:
  Injector(Bench& bench, const Setup& setup);

  // Of a run that is between instructions. It empties the pipeline. Throws InputError, and leaves
  // the run alone, if the model and the RTL disagree on the way.
  void set(Run& run, const CoreRegisters& wanted);

 private:
  std::optional<Retirement> tick();
  void execute_before(Address end, const std::vector<Word>& words);
  void execute(const std::vector<Word>& words);
  void approach(Address end);
  void drain();

  Bench& bench_;
  Run apart_;
  World blank_;
  const Memory* real_memory_ = nullptr;
  std::map<Address, Word> code_;  // every other fetch gets a nop
  std::optional<Address> resume_at_;
};

}  // namespace n2sim::gdb
