#include "testbench/board/scan_codes.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace n2sim {
namespace {

// The main block of keys, row by row.
constexpr std::string_view kPlain = R"(`1234567890-=qwertyuiop[]\asdfghjkl;'zxcvbnm,./)"
                                    " \n\t\b\x1b";
constexpr std::string_view kShifted = R"(~!@#$%^&*()_+QWERTYUIOP{}|ASDFGHJKL:"ZXCVBNM<>?)";
constexpr std::string_view kCodes =
    "\x0e\x16\x1e\x26\x25\x2e\x36\x3d\x3e\x46\x45\x4e\x55"
    "\x15\x1d\x24\x2d\x2c\x35\x3c\x43\x44\x4d\x54\x5b\x5d"
    "\x1c\x1b\x23\x2b\x34\x33\x3b\x42\x4b\x4c\x52"
    "\x1a\x22\x21\x2a\x32\x31\x3a\x41\x49\x4a"
    "\x29\x5a\x0d\x66\x76";
static_assert(kCodes.size() == kPlain.size());

struct NamedKey {
  std::string_view name;
  unsigned code;  // 0xe0 in the high byte for an extended key
};

constexpr unsigned kShift = 0x12;
constexpr auto kNamedKeys = std::to_array<NamedKey>({
    {"space", 0x29},    {"enter", 0x5a},    {"tab", 0x0d},        {"backspace", 0x66},
    {"escape", 0x76},   {"shift", kShift},  {"ctrl", 0x14},       {"alt", 0x11},
    {"capslock", 0x58}, {"up", 0xe075},     {"down", 0xe072},     {"left", 0xe06b},
    {"right", 0xe074},  {"insert", 0xe070}, {"delete", 0xe071},   {"home", 0xe06c},
    {"end", 0xe069},    {"pageup", 0xe07d}, {"pagedown", 0xe07a}, {"f1", 0x05},
    {"f2", 0x06},       {"f3", 0x04},       {"f4", 0x0c},         {"f5", 0x03},
    {"f6", 0x0b},       {"f7", 0x83},       {"f8", 0x0a},         {"f9", 0x01},
    {"f10", 0x09},      {"f11", 0x78},      {"f12", 0x07},
});

ScanCodes codes_from(unsigned code) {
  const std::string prefix(code > 0xff ? 1 : 0, '\xe0');
  const auto last = static_cast<char>(code);
  return {prefix + last, prefix + '\xf0' + last};
}

std::optional<ScanCodes> find_in(std::string_view layer, char character) {
  const std::size_t at = layer.find(character);
  if (at == std::string_view::npos) return std::nullopt;
  return codes_from(static_cast<unsigned char>(kCodes[at]));
}

}  // namespace

std::optional<ScanCodes> scan_codes_of_key(std::string_view name) {
  std::string lower(name);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  if (lower.size() == 1) return find_in(kPlain, lower[0]);
  const auto* const key = std::ranges::find(kNamedKeys, lower, &NamedKey::name);
  if (key == kNamedKeys.end()) return std::nullopt;
  return codes_from(key->code);
}

std::optional<std::string> scan_codes_of_character(char character) {
  if (const auto key = find_in(kPlain, character)) return key->make + key->release;
  const auto key = find_in(kShifted, character);
  if (!key) return std::nullopt;
  const ScanCodes shift = codes_from(kShift);
  return shift.make + key->make + key->release + shift.release;
}

}  // namespace n2sim
