#include "testbench/calls/backtrace.h"

#include <algorithm>

namespace n2sim::calls {
namespace {

constexpr unsigned kLongestPeriod = 4;
constexpr std::size_t kInnerLines = 12;
constexpr std::size_t kOuterLines = 4;

Backtrace unfolded(std::span<const Frame> frames, std::uint64_t forgotten, Value pc) {
  Backtrace lines;
  for (std::size_t i = frames.size(); i-- > 0;) {
    const Frame& frame = frames[i];
    if (!frame.is(Frame::kGap) || lines.empty()) {
      lines.push_back({pc, frame.entry, frame.entry == frame.called ? kNowhere : frame.called,
                       frame.is(Frame::kHandler)});
      forgotten -= frame.is(Frame::kGap) ? 1 : 0;
    }
    if (frame.is(Frame::kGap)) lines.back().left_out = forgotten;
    pc = frame.call_pc;
  }
  return lines;
}

// How many times over the first `period` lines occur at the start of `lines`.
std::size_t repeats(std::span<const BacktraceLine> lines, unsigned period) {
  std::size_t end = 0;
  while (end < lines.size() && (end == 0 || lines[end - 1].left_out == 0) &&
         lines[end].pc == lines[end % period].pc &&
         lines[end].subroutine == lines[end % period].subroutine) {
    ++end;
  }
  return end / period;
}

// Keeps both ends of a backtrace that has too little pattern to fold. `starts` gives the number
// of calls before each line, for those lines at which it may be cut.
void shorten(Backtrace& lines, const std::vector<std::pair<std::size_t, std::uint64_t>>& starts) {
  if (starts.size() <= kInnerLines + kOuterLines + 1) return;
  const auto [from, calls_before] = starts[kInnerLines];
  const auto [to, calls_after] = starts[starts.size() - kOuterLines];
  lines[from - 1].left_out += calls_after - calls_before;
  lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(from),
              lines.begin() + static_cast<std::ptrdiff_t>(to));
  lines.shrink_to_fit();
}

}  // namespace

Backtrace fold_backtrace(std::span<const Frame> frames, std::uint64_t forgotten, Value pc) {
  const Backtrace all = unfolded(frames, forgotten, pc);
  Backtrace lines;
  std::vector<std::pair<std::size_t, std::uint64_t>> starts;
  std::uint64_t calls = 0;
  for (std::span<const BacktraceLine> rest = all; !rest.empty();) {
    unsigned period = 1;
    std::size_t times = 1;
    for (unsigned tried = 1; tried <= kLongestPeriod; ++tried) {
      const std::size_t found = repeats(rest, tried);
      if (found < 2 || found * tried <= times * period) continue;
      period = tried;
      times = found;
    }
    starts.emplace_back(lines.size(), calls);
    lines.insert(lines.end(), rest.begin(), rest.begin() + period);
    lines.back().times = times;
    lines.back().period = period;
    lines.back().left_out = rest[times * period - 1].left_out;
    calls += times * period + lines.back().left_out;
    rest = rest.subspan(times * period);
  }
  shorten(lines, starts);
  return lines;
}

}  // namespace n2sim::calls
