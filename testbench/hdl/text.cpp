#include "testbench/hdl/text.h"

#include <algorithm>
#include <utility>

namespace n2sim::hdl {
namespace {

// Only comments and strings hold more than ASCII, so surrogates are not joined.
std::string from_utf16(std::string_view bytes, bool big_endian) {
  std::string text;
  const auto put = [&](unsigned byte) { text += static_cast<char>(byte); };
  for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
    const unsigned first = static_cast<unsigned char>(bytes[i]);
    const unsigned second = static_cast<unsigned char>(bytes[i + 1]);
    const unsigned code = big_endian ? first << 8 | second : second << 8 | first;
    if (code < 0x80) {
      put(code);
      continue;
    }
    if (code >= 0x800) put(0xe0 | code >> 12);
    put(code >= 0x800 ? 0x80 | (code >> 6 & 0x3f) : 0xc0 | code >> 6);
    put(0x80 | (code & 0x3f));
  }
  return text;
}

}  // namespace

std::string decode(std::string bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    bytes = from_utf16(bytes, bytes[0] == '\xfe');
  } else if (bytes.starts_with("\xef\xbb\xbf")) {
    bytes.erase(0, 3);
  }
  if (!bytes.contains('\n')) std::ranges::replace(bytes, '\r', '\n');
  std::erase(bytes, '\r');
  if (bytes.ends_with('\x1a')) bytes.pop_back();
  if (!bytes.ends_with('\n')) bytes += '\n';
  return bytes;
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(separator), text.size());
    parts.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

bool is_word_part(char c) { return c == '_' || std::isalnum(static_cast<unsigned char>(c)) != 0; }

bool is_among(std::string_view word, std::string_view list) {
  if (word.empty()) return false;
  for (auto at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

std::string printable(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (std::iscntrl(static_cast<unsigned char>(c)) != 0 && c != '\n' && c != '\t') c = '?';
  }
  return result;
}

void Printed::add(std::string_view text) {
  constexpr std::size_t kKeptBytes = std::size_t{64} << 10;
  constexpr std::size_t kTailBytes = 4096;
  cut_ |= kept_.size() + text.size() > kKeptBytes;
  kept_ += text.substr(0, kKeptBytes - kept_.size());
  tail_ += text;
  if (tail_.size() > 2 * kTailBytes) tail_.erase(0, tail_.size() - kTailBytes);
}

std::string Printed::take() {
  if (std::exchange(cut_, false)) kept_ += "\n[the rest was cut]\n";
  return printable(std::exchange(kept_, {}));
}

}  // namespace n2sim::hdl
