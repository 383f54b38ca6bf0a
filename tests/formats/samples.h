// What the tests of the formats share.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "assembler/files.h"
#include "assembler/formats/formats.h"

namespace n2sim::test {

using Rows = std::vector<std::string>;

inline std::string sample(std::string_view name) {
  return read_file(std::filesystem::path(N2SIM_SOURCE_DIR) / "tests/formats/samples" / name);
}

inline Program load(std::string name, std::string bytes) {
  return load_files({{std::move(name), std::move(bytes)}}, {});
}

inline std::string written(const Program& program, const std::filesystem::path& name) {
  std::ostringstream out;
  write_program(program, name, out);
  return out.str();
}

// The parts of a program as text, so that a failure shows what differs.

inline Rows sections_of(const Program& program) {
  Rows rows;
  for (const Section& s : program.sections) {
    rows.push_back(fmt::format("{} {:x}+{:x} r{}{} {:02x}", s.name, s.address, s.size,
                               s.writable ? "w" : "", s.executable ? "x" : "",
                               fmt::join(s.bytes, "")));
  }
  return rows;
}

inline Rows contents_of(const Program& program) {
  constexpr std::array kNames{"code", "data", "padding"};
  Rows rows;
  for (const ContentSpan& span : program.contents) {
    rows.push_back(fmt::format("{:x}+{:x} {}", span.address, span.size,
                               kNames.at(static_cast<std::size_t>(span.content))));
  }
  return rows;
}

inline Rows symbols_of(const Program& program) {
  constexpr std::array kNames{"label", "function", "object", "constant"};
  Rows rows;
  for (const Symbol& s : program.symbols) {
    rows.push_back(fmt::format("{} {:x}+{:x} {}{}", s.name, s.value, s.size,
                               s.global ? "global " : "",
                               kNames.at(static_cast<std::size_t>(s.kind))));
  }
  std::ranges::sort(rows);
  return rows;
}

inline Rows lines_of(const Program& program) {
  Rows rows;
  for (const LineSpan& span : program.lines) {
    rows.push_back(fmt::format("{:x}+{:x} {}:{}", span.address, span.size,
                               program.files.at(span.file).path, span.line));
  }
  return rows;
}

}  // namespace n2sim::test
