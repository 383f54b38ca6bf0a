// GDB's side of the remote protocol, written from its manual and sharing nothing with the server.
#pragma once

#include <fmt/core.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <utility>

namespace n2sim::test {

class GdbClient {
 public:
  // Starts `command` in a shell in `folder`, and talks to it on its standard streams.
  GdbClient(const std::filesystem::path& folder, const std::string& command) {
    const std::string script = fmt::format("cd '{}' && exec {}", folder.string(), command);
    std::array<int, 2> ends{};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
    child_ = fork();
    if (child_ == 0) {
      dup2(ends[1], STDIN_FILENO);
      dup2(ends[1], STDOUT_FILENO);
      execl("/bin/sh", "sh", "-c", script.c_str(), nullptr);
      _exit(127);
    }
    close(ends[1]);
    socket_ = ends[0];
  }
  GdbClient(const GdbClient&) = delete;
  GdbClient& operator=(const GdbClient&) = delete;
  ~GdbClient() {
    if (child_ == 0) return;
    signal(SIGKILL);
    leave();
  }

  // Goes over to the port that the server has announced.
  void connect_to_announced_port() {
    const std::string line = read_to('\n');
    const unsigned port = std::stoul(line.substr(line.rfind(':') + 1));
    close(std::exchange(socket_, socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)));
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
      throw std::runtime_error("cannot connect after: " + line);
    }
  }

  void signal(int number) const { kill(child_, number); }

  // Hangs up, and gives the server's exit status; -1 if a signal ended it.
  int leave() {
    close(socket_);
    int status = 0;
    wait4(std::exchange(child_, 0), &status, 0, &usage);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  void send_raw(std::string_view bytes) const {
    if (::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) < 0) gone();
  }
  void send(std::string_view payload) const {
    send_raw(fmt::format("${}#{}", payload, checksum(payload)));
  }

  std::string read_to(char end) {
    while (!unread_.contains(end)) fill();
    return take(unread_.find(end) + 1);
  }

  std::string next_packet() {
    read_to('$');
    std::string payload = read_to('#');
    payload.pop_back();
    while (unread_.size() < 2) fill();
    if (take(2) != checksum(payload)) throw std::runtime_error("a bad checksum on " + payload);
    return payload;
  }

  // What is printed before the reply goes to `output`.
  std::string reply() {
    output.clear();
    for (;;) {
      std::string payload = next_packet();
      if (!payload.starts_with('O') || payload == "OK") return payload;
      for (std::size_t i = 1; i < payload.size(); i += 2) {
        output += static_cast<char>(std::stoi(payload.substr(i, 2), nullptr, 16));
      }
    }
  }

  std::string ask(std::string_view payload) {
    send(payload);
    return reply();
  }

  static std::string hex(std::string_view bytes) {
    std::string text;
    for (const unsigned char byte : bytes) text += fmt::format("{:02x}", byte);
    return text;
  }
  static std::string hex(std::uint32_t word) {
    return fmt::format("{:08x}", __builtin_bswap32(word));
  }

  std::string monitor(std::string_view line) {
    ask(fmt::format("qRcmd,{}", hex(line)));
    return output;
  }
  std::uint64_t cycle() { return std::stoull(monitor("cycles")); }
  std::uint32_t reg(unsigned number) { return word_in(ask(fmt::format("p{:x}", number))); }
  std::uint32_t pc() { return reg(kPc); }
  std::uint32_t word(std::uint32_t at) { return word_in(ask(fmt::format("m{:x},4", at))); }
  std::string set_reg(unsigned number, std::uint32_t value) {
    return ask(fmt::format("P{:x}={}", number, hex(value)));
  }
  std::string set_word(std::uint32_t at, std::uint32_t value) {
    return ask(fmt::format("M{:x},4:{}", at, hex(value)));
  }

  static constexpr unsigned kPc = 32;

  std::string output;
  rusage usage{};  // of the server, once it has left

 private:
  [[noreturn]] static void gone() { throw std::runtime_error("the server does not answer"); }

  static std::string checksum(std::string_view payload) {
    unsigned sum = 0;
    for (const unsigned char byte : payload) sum += byte;
    return fmt::format("{:02x}", sum % 256);
  }

  static std::uint32_t word_in(const std::string& text) {
    if (text.size() != 8) throw std::runtime_error("not a word: " + text);
    return __builtin_bswap32(std::stoul(text, nullptr, 16));
  }

  std::string take(std::size_t count) {
    std::string taken = unread_.substr(0, count);
    unread_.erase(0, count);
    return taken;
  }

  void fill() {
    constexpr int kPatienceMs = 120'000;
    std::array<char, 4096> bytes{};
    pollfd wanted{socket_, POLLIN};
    if (poll(&wanted, 1, kPatienceMs) <= 0) gone();
    const ssize_t count = read(socket_, bytes.data(), bytes.size());
    if (count <= 0) gone();
    unread_.append(bytes.data(), count);
  }

  pid_t child_ = 0;
  int socket_ = -1;
  std::string unread_;
};

}  // namespace n2sim::test
