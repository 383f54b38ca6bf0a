#include "app/gdb/injector.h"

namespace n2sim::gdb {
namespace {

constexpr Word bits_of(std::string_view name) { return instruction_named(name)->bits; }

constexpr Word kNop = bits_of("add");
constexpr Word kFlush = bits_of("flushp");
constexpr Word kAt = number(Reg::at);

// No pipeline holds more instructions, or has fetched further ahead.
constexpr Word kInFlight = 8;

// Loads a register, and then does `next`.
std::vector<Word> loading(Word reg, Word value, Word next = kNop) {
  return {bits_of("orhi") | kB.with(reg) | kImm16.with(value >> 16),
          bits_of("ori") | kA.with(reg) | kB.with(reg) | kImm16.with(value), next};
}

std::vector<Word> loading(ControlReg reg, Word value) {
  return loading(kAt, value, bits_of("wrctl") | kA.with(kAt) | kImm5.with(static_cast<Word>(reg)));
}

Setup unchecked(Setup setup) {
  for (std::size_t kind = 0; kind < kFindingKindNames.size(); ++kind) {
    setup.wanted_checks.turn_off(static_cast<FindingKind>(kind));
  }
  setup.wait_states = {};
  setup.script = {};
  return setup;
}

World all_memory(World world) {
  constexpr Word kHalf = Word{1} << 31;
  world.memory = Memory({{0, kHalf}, {kHalf, kHalf}});
  return world;
}

[[noreturn]] void give_up() {
  throw InputError({}, "the model and the RTL disagree on the instructions that make this change");
}

}  // namespace

CoreRegisters core_registers(Run& run) {
  return {run.registers(), run.world.next_pc, control_registers(run)};
}

Injector::Injector(Bench& bench, const Setup& setup)
    : bench_(bench), apart_(unchecked(setup)), blank_(all_memory(apart_.world)) {}

// Puts in place just the words that this cycle asks for, and gives what it retired.
std::optional<Retirement> Injector::tick() {
  World& world = apart_.world;
  const CoreView before = core_view(apart_);
  const auto put = [&](Address address, Word word) {
    world.memory.page(address).words.at(Page::word_index(address)) = word;
  };
  if (before.data.read) put(before.data.address, real_memory_->word(before.data.address));
  const auto found = code_.find(before.instruction.address);
  put(before.instruction.address, found == code_.end() ? kNop : found->second);
  // A jump may lead back among its own words, which must be nops by then.
  if (found != code_.end() && before.instruction.read && found->first != resume_at_) {
    code_.erase(found);
  }

  bench_.advance(apart_, world.cycle + 1);
  if (world.verdict.status == Status::diverged) give_up();
  world.verdict.status = Status::running;  // here no instruction is the end
  world.blocked_request.reset();
  const Retirement retired = core_view(apart_).retirement;
  return retired.valid ? std::optional(retired) : std::nullopt;
}

// The cores must be running through nops towards these words, the last of which is before `end`.
void Injector::execute_before(Address end, const std::vector<Word>& words) {
  Address address = end - 4 * words.size();
  for (const Word word : words) code_[std::exchange(address, address + 4)] = word;
  constexpr unsigned kPatience = 1000;
  for (unsigned cycle = 0; cycle < kPatience; ++cycle) {
    const std::optional<Retirement> retired = tick();
    if (retired && retired->pc == end - 4) return code_.clear();
  }
  give_up();
}

void Injector::execute(const std::vector<Word>& words) {
  execute_before(apart_.world.next_pc + 4 * (kInFlight + words.size()), words);
}

// Goes to where the next few words can be made to end at `end`.
void Injector::approach(Address end) {
  execute(loading(kAt, end - 8 * kInFlight, bits_of("jmp") | kA.with(kAt)));
}

// What is in the pipeline has to run. Of its effects, those on the shadow stack are taken back
// here, and those on registers are overwritten later.
void Injector::drain() {
  std::vector<ControlRegisters> stacks{control_registers(apart_)};
  for (Word retired = 0; retired < kInFlight;) {
    if (!tick()) continue;
    ++retired;
    const ControlRegisters now = control_registers(apart_);
    if (now.shadow_depth != stacks.back().shadow_depth) stacks.push_back(now);
  }
  for (; stacks.size() > 1; stacks.pop_back()) {
    const ControlRegisters& after = stacks.back();
    const ControlRegisters& before = stacks.end()[-2];
    if (after.shadow_depth > before.shadow_depth) {
      execute(loading(number(Reg::ra), after.shadow_top, bits_of("ret")));
    } else {
      approach(before.shadow_top);
      execute_before(before.shadow_top,
                     loading(kAt, before.shadow_top, bits_of("callr") | kA.with(kAt)));
    }
  }
}

void Injector::set(Run& run, const CoreRegisters& wanted) {
  apart_.world = blank_;
  apart_.world.instruction_port = run.world.instruction_port;
  real_memory_ = &run.world.memory;
  code_.clear();
  resume_at_.reset();
  cores_of(apart_).inner = cores_of(run).inner->clone();

  drain();
  execute(loading(ControlReg::status, wanted.control.status));
  execute(loading(ControlReg::estatus, wanted.control.estatus));
  execute(loading(ControlReg::bstatus, wanted.control.bstatus));
  execute(loading(ControlReg::ienable, wanted.control.ienable));
  const RegisterValues now = apart_.registers();
  for (Word reg = kAt + 1; reg < kRegisterCount; ++reg) {
    if (now.at(reg) != wanted.general.at(reg)) execute(loading(reg, wanted.general.at(reg)));
  }
  // The flush has fetched the program's next word by the time it retires, and no other.
  approach(wanted.pc);
  resume_at_ = wanted.pc;
  code_[wanted.pc] = real_memory_->word(wanted.pc);
  execute_before(wanted.pc, loading(kAt, wanted.general[kAt], kFlush));

  cores_of(run).inner = std::move(cores_of(apart_).inner);
  run.world.instruction_port = apart_.world.instruction_port;
  run.world.next_pc = wanted.pc;
}

}  // namespace n2sim::gdb
