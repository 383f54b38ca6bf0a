#include "testbench/hdl/vhdl/ghdl.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "testbench/hdl/instance_support.h"

namespace n2sim::hdl {
namespace {

constexpr long kNapMilliseconds = 5;
// A step that uses no processor time is blocked, or the machine is very busy.
constexpr double kWallClockFactor = 30;
constexpr double kElaborationFactor = 10;

double processor_seconds(pid_t process) {
  clockid_t clock{};
  timespec time{};
  if (process <= 0 || clock_getcpuclockid(process, &clock) != 0) return 0;
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::string_view after(std::string_view text, std::string_view marker) {
  const std::size_t at = text.find(marker);
  return at == std::string_view::npos ? "" : text.substr(at + marker.size());
}

}  // namespace

CoreFailure ghdl_failure(std::string_view output, int status, const SourceSet& sources,
                         const Limits& limits) {
  using Kind = CoreFailure::Kind;
  if (says_out_of_memory(output)) return out_of_memory(limits);
  if (WIFSIGNALED(status)) return crashed(WTERMSIG(status));
  const auto failure = [&](Kind kind, const std::string& text) {
    return CoreFailure(kind, sources.with_real_names(text));
  };
  std::string_view error;
  auto lines = split(output, '\n');
  std::ranges::reverse(lines);
  for (const std::string_view line : lines) {
    // FILE:LINE:COLUMN:@TIME:(assertion error): TEXT
    if (sources.file_of(line) &&
        (!after(line, " error):").empty() || !after(line, " failure):").empty())) {
      return failure(
          Kind::assertion,
          fmt::format("the core failed an assertion at {}:{}",
                      line.substr(0, line.find(':', line.find(':') + 1)), after(line, "):")));
    }
    if (line.contains("--stop-delta")) return unsettled();
    if (line.starts_with("simulation finished") || line.starts_with("simulation stopped")) {
      return {Kind::finished, "the core ended the simulation with std.env's finish or stop"};
    }
    if (!after(line, ":error: ").empty()) error = after(line, ":error: ");
  }
  if (error.starts_with("cannot open file")) {
    return failure(
        Kind::file_access,
        fmt::format("the core {}{}", error,
                    limits.trusted ? "" : ": it may only read, and only in the given folders"));
  }
  if (error.empty()) return {Kind::crashed, "the core crashed its simulator"};
  return failure(Kind::crashed, fmt::format("the core stopped: {}", error));
}

Ghdl::Ghdl(Command command, const BuildOptions& options, const SourceSet& sources)
    : options_(options), sources_(sources) {
  const Descriptor shared(memfd_create("channel", MFD_CLOEXEC));
  std::array<int, 2> ends{-1, -1};
  void* memory = MAP_FAILED;
  if (ftruncate(shared.get(), sizeof *channel_) == 0 && pipe2(ends.data(), O_CLOEXEC) == 0) {
    memory = mmap(nullptr, sizeof *channel_, PROT_READ | PROT_WRITE, MAP_SHARED, shared.get(), 0);
  }
  output_.emplace(ends[0]);
  const Descriptor its_output(ends[1]);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  channel_ = static_cast<guest::Channel*>(memory);
  fcntl(output_->get(), F_SETFL, O_NONBLOCK);
  command.shared_file = shared.get();
  process_.emplace(command, options.limits, its_output.get());
}

Ghdl::~Ghdl() { munmap(channel_, sizeof *channel_); }

bool Ghdl::elaborate() {
  const Limits& limits = options_.limits;
  const double allowed = std::min(limits.build_seconds, kElaborationFactor * limits.cycle_seconds);
  const auto start = std::chrono::steady_clock::now();
  while (!channel_->answer.sleep(0, kNapMilliseconds)) {
    const bool ended = process_->status().has_value();
    read_output();
    if (ended) return false;
    if (options_.interrupted && options_.interrupted()) throw Interrupted();
    if (processor_seconds(process_->id()) > allowed ||
        seconds_since(start) > limits.build_seconds) {
      abandon({CoreFailure::Kind::hung,
               fmt::format(
                   "the core hangs before its first cycle: GHDL has not elaborated it after {} s",
                   allowed)});
    }
  }
  return true;
}

void Ghdl::start_simulation() {
  channel_->ended = 0;
  channel_->simulation = 0;
  const std::uint32_t seen = channel_->answer.count();
  channel_->start.ring();
  await_answer(seen);
}

void Ghdl::ask(guest::Order order) {
  constexpr unsigned kStepsBetweenChecks = 1024;
  const std::uint32_t seen = channel_->answer.count();
  channel_->order = order;
  channel_->request.ring();
  if (++steps_ % kStepsBetweenChecks == 0) {
    read_output();
    if (processor_seconds(channel_->simulation) > options_.limits.run_seconds) {
      abandon(out_of_time(options_.limits));
    }
  }
  await_answer(seen);
}

void Ghdl::await_answer(std::uint32_t seen) {
  if (!spinner_.heard(channel_->answer, seen) && !channel_->answer.sleep(seen, kNapMilliseconds)) {
    sleep_until_answer(seen);
  }
  if (channel_->ended == 0) return;
  read_output();
  const Limits& limits = options_.limits;
  const CoreFailure failure = ghdl_failure(printed_.tail(), channel_->end_status, sources_, limits);
  // GHDL does not check its allocations, so it meets the limit as a null pointer.
  const bool was_full = channel_->peak_bytes > limits.memory_bytes / 2;
  if (failure.kind() == CoreFailure::Kind::crashed && was_full) throw out_of_memory(limits);
  throw CoreFailure(failure);
}

void Ghdl::sleep_until_answer(std::uint32_t seen) {
  const Limits& limits = options_.limits;
  double before = processor_seconds(channel_->simulation);
  std::uint64_t cycle = channel_->idle_cycles;
  // Naps are counted, and not timed, so that a run may be suspended.
  for (double slept = 0; channel_->ended == 0; slept += 1e-3 * kNapMilliseconds) {
    read_output();
    if (channel_->answer.sleep(seen, kNapMilliseconds)) return;
    if (const auto status = process_->status()) {
      abandon(ghdl_failure(printed_.tail(), *status, sources_, limits));
    }
    const double used = processor_seconds(channel_->simulation);
    if (used > limits.run_seconds) abandon(out_of_time(limits));
    if (const std::uint64_t latest = channel_->idle_cycles; latest != cycle) {
      cycle = latest;
      before = used;
      slept = 0;
    }
    if (used - before > limits.cycle_seconds || slept > kWallClockFactor * limits.cycle_seconds) {
      abandon(hung(limits));
    }
  }
}

bool Ghdl::end_simulation() noexcept {
  constexpr long kPatienceMilliseconds = 1000;
  if (!is_ours()) return false;
  if (channel_->ended == 0) {
    const std::uint32_t seen = channel_->answer.count();
    channel_->order = guest::Order::quit;
    channel_->request.ring();
    if (!channel_->answer.sleep(seen, kPatienceMilliseconds)) return false;
  }
  read_output();
  printed_ = {};
  return channel_->ended != 0;
}

void Ghdl::abandon(const CoreFailure& failure) {
  process_.reset();
  throw failure;
}

void Ghdl::read_output() {
  std::array<char, std::size_t{64} << 10> bytes;  // all that a pipe holds
  const ssize_t count = read(output_->get(), bytes.data(), bytes.size());
  if (count > 0) printed_.add({bytes.data(), static_cast<std::size_t>(count)});
}

std::string Ghdl::take_output() {
  read_output();
  std::string text = printed_.take();
  for (const std::string_view greeting : {"loading VPI module", "VPI module loaded"}) {
    const std::size_t at = text.find(greeting);
    if (at != std::string::npos) text.erase(at, text.find('\n', at) + 1 - at);
  }
  return text;
}

}  // namespace n2sim::hdl
