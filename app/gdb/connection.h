// Packets to and from one GDB, with their acknowledgements.
#pragma once

#include <cstdint>
#include <functional>

#include "app/gdb/packet.h"

namespace n2sim::gdb {

class Connection {
 public:
  Connection(int input, int output) : input_(input), output_(output) {}

  // The next packet. Nothing once GDB has gone, or n2sim has been told to end.
  std::optional<std::string> receive();
  void send(std::string_view payload);
  void stop_acknowledging() { acknowledges_ = false; }

  // While the program runs: whether it should stop, for Ctrl-C in GDB or for either end above.
  bool wants_stop();

 private:
  bool is_open() const;
  void fill(int patience_ms);
  void write_all(std::string_view bytes);

  int input_;
  int output_;
  std::string unread_;
  std::size_t taken_ = 0;  // of unread_
  FrameReader reader_;
  std::string last_sent_;
  bool acknowledges_ = true;
  bool input_ended_ = false;
  bool output_failed_ = false;
};

inline constexpr std::string_view kErrorReply = "E01";

// Listens on the loopback address alone, calls `announce` with the port, and gives the socket of
// the first client; nothing after Ctrl-C. Throws InputError.
std::optional<int> accept_client(std::uint16_t port,
                                 const std::function<void(std::uint16_t)>& announce);

}  // namespace n2sim::gdb
