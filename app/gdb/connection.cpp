#include "app/gdb/connection.h"

#include <fmt/core.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstring>

#include "app/terminal.h"
#include "assembler/diagnostic.h"

namespace n2sim::gdb {
namespace {

// A signal may come just before a wait, so no wait is long.
constexpr int kWaitMs = 200;

bool is_ready(int descriptor, short events, int patience_ms) {
  pollfd wanted{descriptor, events};
  return poll(&wanted, 1, patience_ms) > 0;
}

void turn_on(int descriptor, int level, int option) {
  const int on = 1;
  setsockopt(descriptor, level, option, &on, sizeof on);
}

}  // namespace

bool Connection::is_open() const { return !output_failed_ && !Terminal::interrupted(); }

void Connection::fill(int patience_ms) {
  unread_.erase(0, taken_);
  taken_ = 0;
  if (input_ended_ || !is_ready(input_, POLLIN, patience_ms)) return;
  std::array<char, kMaxPayload> bytes;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  const ssize_t count = read(input_, bytes.data(), bytes.size());
  input_ended_ = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
  if (count > 0) unread_.append(bytes.data(), static_cast<std::size_t>(count));
}

std::optional<std::string> Connection::receive() {
  using enum Frame::Kind;
  while (is_open()) {
    if (taken_ == unread_.size()) {
      if (input_ended_) break;
      fill(kWaitMs);
      continue;
    }
    std::optional<Frame> frame = reader_.take(unread_[taken_++]);
    if (!frame || frame->kind == interrupt) continue;
    if (frame->kind == resend) {
      if (acknowledges_) write_all(last_sent_);
    } else if (frame->kind == damaged && acknowledges_) {
      write_all("-");
    } else {
      if (acknowledges_) write_all("+");
      if (frame->kind == packet) return std::move(frame->payload);
      send(kErrorReply);
    }
  }
  return std::nullopt;
}

// GDB sends no packet while the program runs. Those of a script wait their turn, if they are few.
bool Connection::wants_stop() {
  fill(0);
  const std::size_t packet = std::min(unread_.find('$'), unread_.size());
  FrameReader between;
  for (; taken_ < packet; ++taken_) {
    const std::optional<Frame> frame = between.take(unread_[taken_]);
    if (frame && frame->kind == Frame::Kind::interrupt) return true;
  }
  return !is_open() || input_ended_ || unread_.size() > 4 * kMaxPayload;
}

void Connection::send(std::string_view payload) {
  last_sent_ = framed(payload);
  write_all(last_sent_);
}

void Connection::write_all(std::string_view bytes) {
  while (!bytes.empty() && is_open()) {
    if (!is_ready(output_, POLLOUT, kWaitMs)) continue;
    // No more than this is sure not to block.
    const ssize_t count =
        write(output_, bytes.data(), std::min<std::size_t>(bytes.size(), PIPE_BUF));
    output_failed_ = count < 0 && errno != EINTR && errno != EAGAIN;
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

std::optional<int> accept_client(std::uint16_t port,
                                 const std::function<void(std::uint16_t)>& announce) {
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  turn_on(listener, SOL_SOCKET, SO_REUSEADDR);
  sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (listener < 0 || bind(listener, generic, size) != 0 || listen(listener, 1) != 0 ||
      getsockname(listener, generic, &size) != 0) {
    throw InputError({}, fmt::format("--port: cannot listen on 127.0.0.1:{}: {} (0 takes any "
                                     "free port)",
                                     port, std::strerror(errno)));
  }
  announce(ntohs(address.sin_port));
  int client = -1;
  while (client < 0 && !Terminal::interrupted()) {
    if (is_ready(listener, POLLIN, kWaitMs)) client = accept(listener, nullptr, nullptr);
  }
  close(listener);
  if (client < 0) return std::nullopt;
  turn_on(client, IPPROTO_TCP, TCP_NODELAY);
  return client;
}

}  // namespace n2sim::gdb
