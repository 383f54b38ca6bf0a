// The memory that n2sim shares with its plug-in in GHDL.
#pragma once

#include <linux/futex.h>
#include <sys/syscall.h>

#include <unistd.h>

#include <atomic>
#include <cstdint>
#include <ctime>

namespace n2sim::guest {

// A count that one process raises and another waits for.
class Bell {
 public:
  std::uint32_t count() const { return count_; }

  void ring() {
    ++count_;
    if (sleeping_ != 0) syscall(SYS_futex, &count_, FUTEX_WAKE, 1, nullptr, nullptr, 0);
  }

  // Whether the count has moved on from `seen`. Gives up after about that many milliseconds.
  bool sleep(std::uint32_t seen, long milliseconds) {
    const timespec limit{milliseconds / 1000, milliseconds % 1000 * 1'000'000};
    sleeping_ = 1;
    if (count() == seen) syscall(SYS_futex, &count_, FUTEX_WAIT, seen, &limit, nullptr, 0);
    sleeping_ = 0;
    return count() != seen;
  }

 private:
  std::atomic<std::uint32_t> count_;
  std::atomic<std::uint32_t> sleeping_;
};

// Waking a sleeper takes longer than a small core's cycle, so it pays to spin while both sides
// have a processor. When they do not it is waste, so each spin in vain halves how often it is
// tried.
class Spinner {
 public:
  bool heard(const Bell& bell, std::uint32_t seen) {
    constexpr std::int64_t kSpinNanoseconds = 150'000;
    constexpr unsigned kLongestRest = 2048;
    if (rest_left_ != 0) {
      --rest_left_;
      return bell.count() != seen;
    }
    for (const std::int64_t end = now() + kSpinNanoseconds; now() < end;) {
      for (int i = 0; i < 32; ++i) {
        relax();
        if (bell.count() == seen) continue;
        rest_ /= 2;
        return true;
      }
    }
    if (rest_ < kLongestRest) rest_ = 2 * rest_ + 1;
    rest_left_ = rest_;
    return false;
  }

 private:
  // The other side may be on a second thread of the same core.
  static void relax() {
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
  }

  static std::int64_t now() {
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1'000'000'000 + time.tv_nsec;
  }

  unsigned rest_ = 0;
  unsigned rest_left_ = 0;
};

enum class Order : std::uint32_t { settle, rise, cycle, coast, sample, quit };

// NOLINTBEGIN(modernize-avoid-c-arrays): <array> would double the time to compile the plug-in.
struct Channel {  // NOLINT(clang-analyzer-optin.performance.Padding): each side has its cache lines
  static constexpr int kDescriptor = 3;
  static constexpr unsigned kMaxPorts = 1024;
  static constexpr unsigned kMaxStrobes = 3;
  static constexpr unsigned kMaxSamples = 1 << 16;

  // GHDL elaborates once, answers, and then forks a simulation at each ring of `start`.
  Bell start;
  std::atomic<int> simulation;  // its process
  std::atomic<int> ended;       // set, and answered, once that has gone
  int end_status;
  std::uint64_t peak_bytes;

  // Set before a start. A net is a line of `nets`, by index.
  std::uint32_t clock_net;
  std::uint32_t input_count;
  std::uint32_t output_count;
  std::uint32_t input_nets[kMaxPorts];
  std::uint32_t output_nets[kMaxPorts];

  alignas(64) Bell request;
  Order order;
  // For `coast`, as hdl::Idling.
  std::uint32_t strobe_count;
  struct {
    std::uint32_t net;
    char idle_level;
  } strobes[kMaxStrobes];
  std::uint32_t data_input;
  std::uint64_t first_data;
  std::uint64_t later_data;
  std::uint64_t most_idle_cycles;
  std::uint64_t inputs[kMaxPorts];

  alignas(64) std::atomic<std::uint64_t> idle_cycles;  // begun under the latest order

  alignas(64) Bell answer;
  struct {
    std::uint64_t value;
    std::uint64_t unknown;
  } outputs[kMaxPorts];

  std::uint64_t samples[kMaxSamples];  // of every net, in pieces of 64 bits
  // "SCOPE\tNAME\tDIRECTION\tWIDTH\n" for each, the top's first. The direction is i, o, b for both,
  // or -.
  char nets[1 << 22];
};
// NOLINTEND(modernize-avoid-c-arrays)

}  // namespace n2sim::guest
