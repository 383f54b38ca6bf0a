// A lab file as plain data. docs/lab-files.md has the format.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "testbench/bench/setup.h"

namespace n2sim::grade {

using Path = std::filesystem::path;
using Points = std::int64_t;  // in hundredths, so that sums are exact
inline constexpr Points kOnePoint = 100;
inline constexpr Cycle kDefaultCycleBudget = 1'000'000;

enum class FileKind { other, program, answers, rtl };
FileKind kind_of(const Path& file);

// `offset` past the address of `symbol`; with no symbol, just that number.
struct Value {
  std::string symbol;
  Word offset = 0;

  bool operator==(const Value&) const = default;
};

struct Contents {
  unsigned width = 4;  // of each value, in bytes
  std::vector<Value> values;
  Word space = 0;  // bytes of junk, in place of values
  bool is_text = false;

  Word size() const { return space + width * static_cast<Word>(values.size()); }
};

struct Block {
  std::string name;  // as the lab file has it
  Value place;
  Contents contents;
};

enum class Measure : std::uint8_t {
  cycles,
  instructions,
  stack_bytes,
  depth,
  tail_calls,
  interrupts
};
inline constexpr auto kMeasureNames = std::to_array<std::string_view>(
    {"cycles", "instructions", "stack_bytes", "depth", "tail_calls", "interrupts"});
using Measures = std::map<Measure, std::uint64_t>;

// What the top of the file gives to every case. Paths lead from the working folder.
struct Settings {
  std::vector<std::string> files;
  std::vector<Path> harness;
  std::vector<Path> include;
  Setup setup;  // less the program
  std::vector<Path> rtl;
  std::string top;
  std::string ports;
  std::vector<std::string> instructions;
};

struct Expected {
  std::map<Reg, Value> registers;
  std::vector<Block> memory;
  std::optional<std::string> output;
  std::map<std::string, std::vector<Word>> lamps;  // by their keys in the panel
  std::optional<std::string> hex_text;
  std::map<std::string, std::uint64_t> calls;
  std::vector<std::string> findings;
};

struct Case : Settings {
  enum class Kind { program, question, cosim, fuzz };

  std::string name;
  Points points = kOnePoint;
  bool hidden = false;
  std::string hint;
  Kind kind = Kind::program;

  std::string call;  // empty to run the whole program
  std::map<Reg, Value> registers;
  std::vector<Value> stack;
  std::vector<Block> data;
  std::vector<Block> memory;
  std::optional<Cycle> run_for;

  Expected expect;
  Measures max;
  Measures min;
  std::uint64_t recursion = 0;
  std::optional<std::size_t> constant_stack;  // the earlier case to compare with

  std::string question;
  std::vector<std::string> answers;

  std::vector<Path> cosim;
  std::uint64_t fuzz = 0;

  FileKind file_kind() const;
  // Past the budget, so that feedback can say by how much it was missed.
  Cycle cycle_limit() const;
};

struct Lab {
  Path path;
  std::string title;
  std::string summary;
  std::vector<std::string> files;  // that any case wants, each once
  std::vector<Case> cases;

  Points total() const;
};

// Throws InputError with every mistake.
Lab read_lab(const Path& path);

}  // namespace n2sim::grade
