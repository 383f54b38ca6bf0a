// The page without its data: markup, style and script, which CMake puts together.
#pragma once

#include <string_view>

namespace n2sim::page {

extern const std::string_view kBeforeData;
extern const std::string_view kAfterData;

}  // namespace n2sim::page
