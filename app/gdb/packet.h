// The framing of GDB's remote protocol: $payload#checksum, and the single bytes between packets.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace n2sim::gdb {

inline constexpr std::size_t kMaxPayload = 0x4000;

struct Frame {
  enum class Kind { packet, damaged, too_long, interrupt, resend };

  Kind kind = Kind::packet;
  std::string payload;  // of a packet, still escaped
};

// Holds at most kMaxPayload bytes, whatever it is given.
class FrameReader {
 public:
  std::optional<Frame> take(char byte);

 private:
  enum class State { between, payload, checksum };

  std::optional<Frame> finish();

  State state_ = State::between;
  std::string payload_;
  std::string checksum_;
  bool too_long_ = false;
};

std::string framed(std::string_view payload);

// The two ways in which bytes travel. Decoding gives nothing for text that is not of that form.
std::string to_hex(std::string_view bytes);
std::optional<std::string> from_hex(std::string_view text);
std::string escaped(std::string_view bytes);
std::optional<std::string> unescaped(std::string_view text);

}  // namespace n2sim::gdb
