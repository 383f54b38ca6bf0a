#include "testbench/hdl/verilog/watchdog.h"

#include <link.h>
#include <sys/resource.h>
#include <ucontext.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <ctime>
#include <system_error>
#include <utility>

namespace n2sim::hdl {
namespace {

constexpr long kTickNanoseconds = 20'000'000;
constexpr double kTickSeconds = kTickNanoseconds * 1e-9;
// For a step to be caught in the design's own code, and not halfway through malloc.
constexpr unsigned kPatienceTicks = 25;
constexpr std::array kCrashSignals{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

std::uint64_t peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss) << 10;
}

const void* code_address([[maybe_unused]] const ucontext_t& context) {
  // NOLINTBEGIN(performance-no-int-to-ptr)
#ifdef __x86_64__
  return reinterpret_cast<const void*>(context.uc_mcontext.gregs[REG_RIP]);
#elifdef __aarch64__
  return reinterpret_cast<const void*>(context.uc_mcontext.pc);
#else
  return nullptr;
#endif
  // NOLINTEND(performance-no-int-to-ptr)
}

}  // namespace

// The handlers and the timer, which are in place only while a watchdog lives.
struct WatchdogSignals {
  static inline unsigned users = 0;
  static inline pid_t timer_owner = 0;  // a fork inherits no timer
  static inline timer_t timer{};
  static inline std::array<struct sigaction, NSIG> before{};
  static inline stack_t stack_before{};

  static void on_tick(int /*signal*/, siginfo_t* /*info*/, void* context) {
    if (Watchdog* watchdog = Watchdog::watching) {
      watchdog->tick(code_address(*static_cast<ucontext_t*>(context)));
    }
  }

  static void on_crash(int signal, siginfo_t* /*info*/, void* /*context*/) {
    if (Watchdog* watchdog = Watchdog::watching) watchdog->crash(signal);
    sigaction(signal, &before.at(signal), nullptr);
    raise(signal);
  }

  // A handler leaves by a jump, so it must block nothing.
  static void handle(int signal, void (*handler)(int, siginfo_t*, void*)) {
    struct sigaction action{};
    action.sa_sigaction = handler;
    action.sa_flags = SA_SIGINFO | SA_NODEFER | SA_ONSTACK | SA_RESTART;
    sigaction(signal, &action, &before.at(signal));
  }

  static void enter() {
    if (users == 0) {
      static std::array<char, std::size_t{128} << 10> stack;  // for when the design overflows ours
      const stack_t spare{.ss_sp = stack.data(), .ss_size = stack.size()};
      sigaltstack(&spare, &stack_before);
      for (const int signal : kCrashSignals) handle(signal, on_crash);
      handle(SIGVTALRM, on_tick);
    }
    if (timer_owner != getpid()) {
      sigevent event{};
      event.sigev_notify = SIGEV_SIGNAL;
      event.sigev_signo = SIGVTALRM;
      if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot make a timer");
      }
      const itimerspec period{{0, kTickNanoseconds}, {0, kTickNanoseconds}};
      timer_settime(timer, 0, &period, nullptr);
      timer_owner = getpid();
    }
    ++users;
  }

  // The tick's handler stays, since one may be on its way.
  static void leave() {
    if (--users != 0) return;
    if (timer_owner == getpid()) timer_delete(timer);
    timer_owner = 0;
    for (const int signal : kCrashSignals) sigaction(signal, &before.at(signal), nullptr);
    sigaltstack(&stack_before, nullptr);
  }

  static int find_code(dl_phdr_info* library, std::size_t /*size*/, void* data) {
    auto& watchdog = *static_cast<Watchdog*>(data);
    const auto inside = reinterpret_cast<std::uintptr_t>(watchdog.escape_);
    for (int i = 0; std::cmp_less(i, library->dlpi_phnum); ++i) {
      const auto& segment = library->dlpi_phdr[i];
      const std::uintptr_t offset = inside - (library->dlpi_addr + segment.p_vaddr);
      if (segment.p_type != PT_LOAD || offset >= segment.p_memsz) continue;
      watchdog.code_begin_ = reinterpret_cast<const char*>(watchdog.escape_) - offset;
      watchdog.code_end_ = watchdog.code_begin_ + segment.p_memsz;
      return 1;
    }
    return 0;
  }
};

Watchdog::Watchdog(const Limits& limits, void (*escape)())
    : limits_(limits), escape_(escape), start_bytes_(peak_bytes()) {
  dl_iterate_phdr(WatchdogSignals::find_code, this);
  WatchdogSignals::enter();
}

Watchdog::~Watchdog() { WatchdogSignals::leave(); }

void Watchdog::tick(const void* interrupted_code) {
  ticks_in_step_ = fresh_step_.exchange(false) ? 0 : ticks_in_step_ + 1;
  if (alarm() == Alarm::none) {
    if (++ticks_ * kTickSeconds > limits_.run_seconds) alarm_ = Alarm::out_of_time;
    if (ticks_in_step_ * kTickSeconds > limits_.cycle_seconds) alarm_ = Alarm::hung;
    if (peak_bytes() - start_bytes_ > limits_.memory_bytes) alarm_ = Alarm::out_of_memory;
  }
  // A step that ends by itself is left to.
  if (alarm() == Alarm::none || ticks_in_step_ == 0) return;
  const bool in_design = interrupted_code >= code_begin_ && interrupted_code < code_end_;
  if (!in_design && ++ticks_overdue_ < kPatienceTicks) return;
  cut_short_ = true;
  escape_();
}

void Watchdog::crash(int signal) {
  alarm_ = Alarm::crashed;
  crash_signal_ = signal;
  cut_short_ = true;
  escape_();
}

}  // namespace n2sim::hdl
