// A Unicorn engine over an address space, ready to start at the program's entry point.
#pragma once

#include "machines/address_space.h"

namespace n2sim::machines {

class Processor {
 public:
  Processor(const Executable& executable, const AddressSpace& memory);

  Value get(Register reg) const { return read(machine_.unicorn_registers[reg]); }
  void set(Register reg, Value value) { write(machine_.unicorn_registers[reg], value); }

  std::vector<Value> registers() const;
  // Where the entry point returns to. In a link register it is not 0, so that a return through
  // some other register that was never set does not pass for the end.
  Value end_of_program() const { return end_of_program_; }

  // By Unicorn's number. It fills as many bytes as the register has, and the host is little-endian.
  Value read(int number) const {
    Value value = 0;
    uc_reg_read(engine_.get(), number, &value);
    return value;
  }

  // Has Unicorn call `callback`, whose last parameter is `context`, for these kinds of event.
  template <class Callback>
  void hook(int kinds, Callback* callback, void* context) {
    uc_hook handle = 0;
    require(uc_hook_add(engine_.get(), &handle, kinds, reinterpret_cast<void*>(callback), context,
                        1, 0));
  }

  uc_err run(Value entry) { return uc_emu_start(engine_.get(), entry, 0, 0, 0); }
  // The hooks may still be called for the rest of an instruction, or for a delay slot.
  void stop() { uc_emu_stop(engine_.get()); }

 private:
  static void require(uc_err result);

  void write(int number, Value value) { require(uc_reg_write(engine_.get(), number, &value)); }

  const Description& machine_;
  Value end_of_program_;
  std::unique_ptr<uc_engine, decltype(&uc_close)> engine_{nullptr, uc_close};
};

}  // namespace n2sim::machines
