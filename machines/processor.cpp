#include "machines/processor.h"

namespace n2sim::machines {

Processor::Processor(const Executable& executable, const AddressSpace& memory)
    : machine_(executable.machine),
      end_of_program_(machine_.call_pushes ? memory.word_at(memory.stack_top())
                                           : memory.stack().address + memory.stack().size) {
  uc_engine* engine = nullptr;
  require(uc_open(machine_.arch, static_cast<uc_mode>(machine_.mode), &engine));
  engine_.reset(engine);
  if (machine_.cpu_model) require(uc_ctl_set_cpu_model(engine, *machine_.cpu_model));
  // With an empty list of exits, no address ends the run by itself.
  require(uc_ctl(engine, UC_CTL_WRITE(UC_CTL_UC_USE_EXITS, 1), 1));
  for (const Region& region : memory.regions()) {
    require(uc_mem_map_ptr(engine, region.address, region.size, region.permissions,
                           region.bytes.get()));
  }

  for (const auto& [number, value] : machine_.switches) write(number, value);
  for (const auto& [reg, name] : machine_.registers_from_symbols) {
    set(reg, find_symbol(*executable.program, name).value_or(0));
  }
  if (machine_.holds_entry_address) set(*machine_.holds_entry_address, executable.program->entry);
  set(machine_.rules.stack_pointer, memory.stack_top());
  if (!machine_.call_pushes) set(machine_.rules.link, end_of_program_);
}

std::vector<Value> Processor::registers() const {
  std::vector<Value> values;
  values.reserve(machine_.unicorn_registers.size());
  for (const int number : machine_.unicorn_registers) values.push_back(read(number));
  return values;
}

void Processor::require(uc_err result) {
  if (result != UC_ERR_OK) throw InputError({}, std::string("Unicorn: ") + uc_strerror(result));
}

}  // namespace n2sim::machines
