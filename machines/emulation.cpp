// Unicorn calls its hook before each instruction, which is when the one before is known to be over.
#include "machines/emulation.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <ostream>

namespace n2sim::machines {
namespace {

constexpr std::uint64_t kStepsBetweenPolls = 1 << 14;

Emulation& emulation_at(void* context) { return *static_cast<Emulation*>(context); }

}  // namespace

Emulation::Emulation(const Executable& executable, const RunSettings& settings)
    : executable_(executable),
      machine_(executable.machine),
      settings_(settings),
      memory_(executable, settings.rules.stack_size),
      processor_(executable, memory_),
      follower_(executable, settings.rules, memory_, processor_, settings.wants_profile) {
  add_hooks();
}

void Emulation::add_hooks() {
  const uc_cb_hookcode_t instruction = [](uc_engine*, Value pc, std::uint32_t, void* self) {
    emulation_at(self).on_instruction(pc);
  };
  const uc_cb_hookmem_t access = [](uc_engine*, uc_mem_type type, Value address, int size,
                                    std::int64_t, void* self) {
    emulation_at(self).on_access({address, static_cast<unsigned>(size), type == UC_MEM_WRITE});
  };
  const uc_cb_eventmem_t refused = [](uc_engine*, uc_mem_type type, Value address, int,
                                      std::int64_t, void* self) {
    emulation_at(self).on_refused_access(type, address);
    return false;
  };
  const uc_cb_hookintr_t exception = [](uc_engine*, std::uint32_t number, void* self) {
    emulation_at(self).on_exception(number);
  };
  processor_.hook(UC_HOOK_CODE, instruction, this);
  processor_.hook(UC_HOOK_MEM_READ | UC_HOOK_MEM_WRITE, access, this);
  processor_.hook(UC_HOOK_MEM_INVALID, refused, this);
  processor_.hook(UC_HOOK_INTR, exception, this);
}

void Emulation::run() {
  const Value entry = executable_.program->entry;
  if (find_code(entry)) processor_.run(entry);
  if (running()) on_exception(std::nullopt);
  follower_.finish(result_.instructions);
}

void Emulation::on_instruction(Value pc) {
  if (!running()) return processor_.stop();
  const bool again = pc == current_.pc && current_.instruction.repeats;
  retire(pc);
  if (!running() || (pc - code_address_ >= code_.size() && !find_code(pc))) return;
  if (steps_ == settings_.max_instructions) return end(Status::limit, pc);
  if (++steps_ % kStepsBetweenPolls == 0 && settings_.interrupted()) {
    return end(Status::interrupted, pc);
  }
  result_.instructions += again ? 0 : 1;
  current_ = {pc, machine_.decode_after(current_.instruction, code_[pc - code_address_], pc)};
  if (current_.instruction.flow == Flow::system_call) serve_system_call();
  if (current_.instruction.flow == Flow::unsupported) {
    stop(FindingKind::unhandled_exception, pc, std::string(machine_.unsupported));
  }
}

void Emulation::on_access(const Access& access) {
  if (!running()) return;
  ++(access.store ? result_.stores : result_.loads);
  if (current_.instruction.aligned != Aligned::nothing && accesses_.empty()) {
    check_alignment(access.address);
  }
  accesses_.push_back(access);
}

void Emulation::retire(Value next_pc) {
  if (current_.pc == kNowhere) return;
  if (follower_.follow_data(current_, accesses_, result_.instructions)) take_problems(current_.pc);
  accesses_.clear();
  const bool was_slot = delayed_.has_value();
  previous_ = was_slot ? *delayed_ : current_;
  delayed_.reset();
  const auto& [pc, instruction] = previous_;
  if (!transfers_control(instruction.flow) || !running()) return;
  if (machine_.delay_slot_bytes != 0 && !was_slot && next_pc == pc + instruction.size) {
    delayed_ = previous_;
    return;
  }

  const bool returns = instruction.flow == Flow::ret;
  if (returns && next_pc == processor_.end_of_program() && follower_.monitor().depth() == 0) {
    return end(Status::halted, pc, Ending::entry_returned);
  }
  if (instruction.flow == Flow::jump && instruction.target == pc && !instruction.conditional &&
      (!was_slot || current_.instruction.flow == Flow::padding)) {
    result_.branches_to_itself = true;
    return end(Status::limit, pc);
  }
  const calls::Frame& frame = follower_.monitor().frame();
  if (returns && follower_.monitor().depth() != 0)
    returned_from_ = {frame.call_pc, frame.return_address};
  // A call that leads nowhere opens no frame.
  if (!returns && next_pc - code_address_ >= code_.size() && !find_code(next_pc)) return;
  if (follower_.follow_control(previous_, next_pc)) take_problems(pc);
}

// Code may jump to what it has written where that is allowed, but not run on past its own end.
bool Emulation::find_code(Value pc) {
  if (memory_.has_code_at(pc)) {
    const Region* region = memory_.region_at(pc);
    if (auto code = executable_.code.upper_bound(pc);
        code != executable_.code.begin() && pc < (--code)->second) {
      code_address_ = std::max(code->first, region->address);
      code_ = memory_.bytes_at(code_address_, code->second - code_address_);
      return true;
    }
    const bool ran_on = pc == code_address_ + code_.size() && previous_.instruction.target != pc;
    if (((region->permissions & UC_PROT_WRITE) != 0 && !ran_on) ||
        !settings_.rules.checks.has(FindingKind::executed_data)) {
      code_address_ = pc;
      code_ = memory_.bytes_at(pc, region->size);
      return true;
    }
  }
  report_bad_fetch(pc);
  return false;
}

void Emulation::serve_system_call() {
  const SystemCalls& calls = machine_.system_calls;
  // Linux takes the number, a descriptor and an exit code as 32 bits.
  const Value number = static_cast<Word>(processor_.get(calls.number));
  if (calls.gets_next_pc)
    processor_.set(*calls.gets_next_pc, current_.pc + current_.instruction.size);
  if (calls.gets_flags)
    processor_.set(calls.gets_flags->first, processor_.read(calls.gets_flags->second));
  const auto argument = [&](std::size_t i) { return processor_.get(calls.arguments.at(i)); };
  if (number == calls.write)
    return write_out(static_cast<Word>(argument(0)), argument(1), argument(2));
  if (number == calls.exit || number == calls.exit_group) {
    result_.verdict.exit_code = static_cast<Word>(argument(0));
    return end(result_.verdict.exit_code == 0 ? Status::halted : Status::fault, current_.pc,
               Ending::exit);
  }
  stop(FindingKind::unhandled_exception, current_.pc,
       fmt::format("system call {} is not supported: only write ({}) and exit ({} or {}) are",
                   number, calls.write, calls.exit, calls.exit_group),
       {note(fmt::format("the number is Linux's, and goes in {}; if it is a C library that asks, "
                         "build the program with -nostdlib",
                         machine_.register_names.at(calls.number)))});
}

// The program's standard output and standard error are its one console. It reaches no file.
void Emulation::write_out(Value descriptor, Value address, Value size) {
  const Bytes bytes = memory_.bytes_at(address, size);
  int error = bytes.empty() && size != 0 ? EFAULT : 0;
  if (descriptor != 1 && descriptor != 2) error = EBADF;
  const SystemCalls& calls = machine_.system_calls;
  if (calls.error_flag) processor_.set(*calls.error_flag, error != 0 ? 1 : 0);
  if (error != 0) return processor_.set(calls.result, calls.error_flag ? error : -error);

  processor_.set(calls.result, bytes.size());
  result_.console.print({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  const std::string text = result_.console.take_unshown();
  if (settings_.echo != nullptr) *settings_.echo << text << std::flush;
  if (settings_.interrupted()) end(Status::interrupted, current_.pc);
}

void Emulation::take_problems(Value pc) {
  findings().take_from(follower_.monitor(), static_cast<Address>(pc));
  if (!running()) end(Status::fault, pc);
}

void Emulation::end(Status status, Value pc, Ending ending) {
  result_.verdict.status = status;
  result_.verdict.ending = ending;
  result_.verdict.pc = static_cast<Address>(pc);
  result_.registers = processor_.registers();
  processor_.stop();
}

}  // namespace n2sim::machines
