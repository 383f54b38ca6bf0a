// What a US PS/2 keyboard sends, in scan code set 2.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace n2sim {

struct ScanCodes {
  std::string make;     // as the key goes down
  std::string release;  // the break code
};

// `name` is a key's unshifted character, or a name such as "enter", in either case.
std::optional<ScanCodes> scan_codes_of_key(std::string_view name);

// All the bytes of typing one character, with shift where it needs it.
std::optional<std::string> scan_codes_of_character(char character);

}  // namespace n2sim
