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
  std::string_view make;
};

constexpr std::string_view kShift = "\x12";
constexpr auto kNamedKeys = std::to_array<NamedKey>({
    {"space", "\x29"},     {"enter", "\x5a"},      {"tab", "\x0d"},          {"backspace", "\x66"},
    {"escape", "\x76"},    {"shift", kShift},      {"ctrl", "\x14"},         {"alt", "\x11"},
    {"capslock", "\x58"},  {"up", "\xe0\x75"},     {"down", "\xe0\x72"},     {"left", "\xe0\x6b"},
    {"right", "\xe0\x74"}, {"insert", "\xe0\x70"}, {"delete", "\xe0\x71"},   {"home", "\xe0\x6c"},
    {"end", "\xe0\x69"},   {"pageup", "\xe0\x7d"}, {"pagedown", "\xe0\x7a"}, {"f1", "\x05"},
    {"f2", "\x06"},        {"f3", "\x04"},         {"f4", "\x0c"},           {"f5", "\x03"},
    {"f6", "\x0b"},        {"f7", "\x83"},         {"f8", "\x0a"},           {"f9", "\x01"},
    {"f10", "\x09"},       {"f11", "\x78"},        {"f12", "\x07"},
});

// A break code is the make code with 0xf0 before its last byte.
ScanCodes codes_from(std::string_view make) {
  return {std::string(make), std::string(make).insert(make.size() - 1, 1, '\xf0')};
}

std::optional<ScanCodes> find_in(std::string_view layer, char character) {
  const std::size_t at = layer.find(character);
  if (at == std::string_view::npos) return std::nullopt;
  return codes_from(kCodes.substr(at, 1));
}

}  // namespace

std::optional<ScanCodes> scan_codes_of_key(std::string_view name) {
  std::string lower(name);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  if (lower.size() == 1) return find_in(kPlain, lower[0]);
  const auto* const key = std::ranges::find(kNamedKeys, lower, &NamedKey::name);
  if (key == kNamedKeys.end()) return std::nullopt;
  return codes_from(key->make);
}

std::optional<std::string> scan_codes_of_character(char character) {
  if (const auto key = find_in(kPlain, character)) return key->make + key->release;
  const auto key = find_in(kShifted, character);
  if (!key) return std::nullopt;
  const ScanCodes shift = codes_from(kShift);
  return shift.make + key->make + key->release + shift.release;
}

}  // namespace n2sim
