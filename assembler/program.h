// A linked program: what the assembler and the loaders make, and the bench and writers take.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/diagnostic.h"
#include "sc_model/isa/types.h"

namespace n2sim {

struct Section {
  std::string name;
  Address address = 0;
  Word size = 0;
  std::vector<std::uint8_t> bytes;  // `size` of them, or none for a section of zeros like .bss
  bool executable = false;
  bool writable = false;
};

// What emitted some bytes. `padding` is the fill of .org or of an alignment: not loaded, as far
// as running into it goes, unless it is a run of nops between instructions, which is `code`.
enum class Content : std::uint8_t { code, data, padding };

struct ContentSpan {
  Address address = 0;
  Word size = 0;
  Content content = Content::code;
};

struct SourceFile {
  std::string path;
  std::string text;  // empty if the file was not read, as for an ELF's lines
};

struct LineSpan {
  Address address = 0;
  Word size = 0;
  unsigned file = 0;  // index into Program::files
  unsigned line = 0;  // from 1
};

struct Symbol {
  enum class Kind : std::uint8_t { label, function, object, constant };

  std::string name;
  Word value = 0;
  Word size = 0;
  Kind kind = Kind::label;
  bool global = false;
};

struct Program {
  enum class Start : std::uint8_t { start_symbol, main_symbol, first_instruction, file_header };

  // Sections, contents and lines are each sorted by address, with no overlaps and none empty.
  std::vector<Section> sections;
  std::vector<ContentSpan> contents;  // cover the sections
  std::vector<LineSpan> lines;
  std::vector<SourceFile> files;
  std::vector<Symbol> symbols;  // sorted by value

  Address entry = 0;
  Start start = Start::first_instruction;

  // Where code was put on purpose, rather than by following other code: only at one of these
  // addresses does an exception vector hold a handler. Sorted.
  std::vector<Address> anchors;

  std::vector<Diagnostic> warnings;
};

// A global symbol wins over a local one of the same name.
std::optional<Word> find_symbol(const Program& program, std::string_view name);

// "name" or "name+0x8" after the nearest symbol below `address` in its section; else hexadecimal.
std::string describe_address(const Program& program, Address address);

// A message about the source line that emitted `address`; with no place if none is known.
Diagnostic diagnostic_at(const Program& program, Address address, Severity severity,
                         std::string message);

}  // namespace n2sim
