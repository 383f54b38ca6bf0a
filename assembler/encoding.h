// Text files as editors save them.
#pragma once

#include <string>
#include <string_view>

namespace n2sim {

bool is_utf16(std::string_view bytes);  // by its byte-order mark

// UTF-16 becomes UTF-8, and a byte-order mark is dropped. Any other bytes stay as they are.
std::string decoded(std::string bytes);

}  // namespace n2sim
