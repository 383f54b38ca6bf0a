#include "app/terminal.h"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <iostream>

namespace n2sim {
namespace {

using namespace std::chrono_literals;

volatile std::sig_atomic_t stop_requests = 0;

void request_stop(int /*signal*/) { stop_requests = stop_requests + 1; }

}  // namespace

Terminal::Terminal() : next_progress_(start_ + 1s), can_show_progress_(isatty(STDERR_FILENO) != 0) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, request_stop);
}

Terminal::~Terminal() {
  clear_progress();
  pass_keys_at_once(false);
}

int Terminal::interruptions() { return stop_requests; }

bool Terminal::is_interactive() { return tcgetpgrp(STDIN_FILENO) == getpgrp(); }

void Terminal::pass_keys_at_once(bool at_once) {
  if (at_once == saved_mode_.has_value()) return;
  termios mode{};
  if (!at_once) {
    tcsetattr(STDIN_FILENO, TCSANOW, &*saved_mode_);
    saved_mode_.reset();
  } else if (is_interactive() && tcgetattr(STDIN_FILENO, &mode) == 0) {
    saved_mode_ = mode;
    mode.c_lflag &= ~tcflag_t{ICANON | ECHO};
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
  }
}

std::optional<std::string> Terminal::read(std::chrono::milliseconds patience) {
  // A job in the background would be stopped for reading the terminal.
  if (isatty(STDIN_FILENO) != 0 && tcgetpgrp(STDIN_FILENO) > 0 && !is_interactive()) {
    return std::nullopt;
  }
  pollfd input{STDIN_FILENO, POLLIN};
  if (poll(&input, 1, static_cast<int>(patience.count())) <= 0) return "";
  std::array<char, 4096> bytes{};
  const ssize_t count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
  if (count <= 0) return std::nullopt;
  return std::string(bytes.data(), static_cast<std::size_t>(count));
}

void Terminal::show_progress(Cycle cycle, Cycle limit) {
  if (!can_show_progress_) return;
  const Clock::time_point now = Clock::now();
  if (now < next_progress_) return;
  next_progress_ = now + 250ms;
  const double millions = static_cast<double>(cycle) / 1e6;
  const std::chrono::duration<double> elapsed = now - start_;
  std::cerr << fmt::format(
      "\r\033[K{:.0f}{} million cycles, {:.1f} million a second; Ctrl-C stops", millions,
      limit == kNever ? "" : fmt::format(" of {}", limit / 1'000'000), millions / elapsed.count());
  progress_shown_ = true;
}

void Terminal::clear_progress() {
  if (progress_shown_) std::cerr << "\r\033[K";
  progress_shown_ = false;
  next_progress_ = Clock::now() + 1s;
}

}  // namespace n2sim
