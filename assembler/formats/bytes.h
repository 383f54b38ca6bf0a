// Building binary files in a string.
#pragma once

#include <bit>
#include <span>
#include <string>
#include <type_traits>

#include "sc_model/isa/types.h"

namespace n2sim {

static_assert(std::endian::native == std::endian::little, "values are copied as Nios II has them");

template <class Values>
void append_all(std::string& out, const Values& values) {
  static_assert(
      std::has_unique_object_representations_v<std::remove_cv_t<typename Values::value_type>>);
  out.append(reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes());
}

template <class... Values>
void append(std::string& out, const Values&... values) {
  (append_all(out, std::span(&values, 1)), ...);
}

// With its NUL. Returns where it starts.
inline Word append_string(std::string& out, std::string_view text) {
  const auto start = static_cast<Word>(out.size());
  out.append(text).push_back('\0');
  return start;
}

// For the checksums of Intel HEX and S-records.
constexpr Word byte_sum(Word word) {
  return (word & 0xff) + (word >> 8 & 0xff) + (word >> 16 & 0xff) + (word >> 24);
}

// Of a Section or a span, which may reach the very top of the address space.
template <class Span>
constexpr std::uint64_t end_of(const Span& span) {
  return std::uint64_t{span.address} + span.size;
}

inline constexpr std::uint64_t kAddressSpaceBytes = std::uint64_t{1} << 32;

}  // namespace n2sim
