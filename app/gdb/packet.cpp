#include "app/gdb/packet.h"

#include <charconv>
#include <numeric>
#include <utility>

namespace n2sim::gdb {
namespace {

constexpr char kCtrlC = 3;
constexpr char kEscape = '}';
constexpr char kEscapeBit = 0x20;

std::string checksum_of(std::string_view payload) {
  return {static_cast<char>(std::accumulate(payload.begin(), payload.end(), 0U))};
}

}  // namespace

std::optional<Frame> FrameReader::take(char byte) {
  if (byte == '$') {  // never part of a payload, so a packet that was cut off costs only itself
    *this = {};
    state_ = State::payload;
  } else if (state_ == State::between) {
    if (byte == kCtrlC) return Frame{Frame::Kind::interrupt};
    if (byte == '-') return Frame{Frame::Kind::resend};
  } else if (state_ == State::checksum) {
    checksum_ += byte;
    if (checksum_.size() == 2) return finish();
  } else if (byte == '#') {
    state_ = State::checksum;
  } else if (payload_.size() < kMaxPayload) {
    payload_ += byte;
  } else {
    too_long_ = true;
  }
  return std::nullopt;
}

std::optional<Frame> FrameReader::finish() {
  state_ = State::between;
  if (too_long_) return Frame{Frame::Kind::too_long};
  if (from_hex(checksum_) != checksum_of(payload_)) return Frame{Frame::Kind::damaged};
  return Frame{Frame::Kind::packet, std::exchange(payload_, {})};
}

std::string framed(std::string_view payload) {
  return std::string("$").append(payload).append("#").append(to_hex(checksum_of(payload)));
}

std::string to_hex(std::string_view bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const unsigned char byte : bytes) text += {kDigits[byte / 16], kDigits[byte % 16]};
  return text;
}

std::optional<std::string> from_hex(std::string_view text) {
  if (text.size() % 2 != 0) return std::nullopt;
  std::string bytes;
  for (; !text.empty(); text.remove_prefix(2)) {
    unsigned char byte = 0;
    const char* end = text.data() + 2;
    if (std::from_chars(text.data(), end, byte, 16).ptr != end) return std::nullopt;
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

std::string escaped(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) {
    if (!std::string_view("$#}*").contains(byte)) {
      text += byte;
    } else {
      text += {kEscape, static_cast<char>(byte ^ kEscapeBit)};
    }
  }
  return text;
}

std::optional<std::string> unescaped(std::string_view text) {
  std::string bytes;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != kEscape) {
      bytes += text[i];
    } else if (++i < text.size()) {
      bytes += static_cast<char>(text[i] ^ kEscapeBit);
    } else {
      return std::nullopt;
    }
  }
  return bytes;
}

}  // namespace n2sim::gdb
