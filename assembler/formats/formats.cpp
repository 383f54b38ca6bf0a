#include "assembler/formats/formats.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "assembler/encoding.h"
#include "assembler/files.h"
#include "assembler/formats/elf.h"
#include "assembler/formats/memory_images.h"
#include "assembler/formats/srecord.h"

namespace n2sim {
namespace {

struct OutputFormat {
  std::string_view extension;
  void (*write)(const Program&, std::ostream&);
};

constexpr auto kOutputFormats = std::to_array<OutputFormat>({
    {".elf", write_elf},
    {".bin", write_binary},
    {".hex", write_quartus_hex},
    {".mif", write_mif},
    {".srec", write_srecords},
    {".mem", write_readmemh},
});

std::string extension_of(const std::filesystem::path& path) {
  std::string extension = path.extension();
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return extension;
}

// One clear message, where the assembler would give one for every line.
void require_assembly(const SourceFile& file) {
  const std::string extension = extension_of(file.path);
  const std::string_view head = std::string_view(file.text).substr(0, 256);
  const auto named = [&](std::initializer_list<std::string_view> extensions) {
    return std::ranges::find(extensions, extension) != extensions.end();
  };
  const auto refuse = [&](std::string_view what, std::string_view cure) {
    throw InputError(file.path, fmt::format("this is {}: {}", what, cure));
  };
  constexpr std::string_view kGiveProgram = "give assembly sources, an ELF file or S-records";
  if (named({".c", ".cc", ".cpp"})) {
    refuse("C or C++ source",
           "compile it with nios2-elf-gcc and give the ELF file (see docs/c-programs.md)");
  }
  if (named({".bin", ".hex", ".mif", ".mem"}) || head.starts_with(":0") || head.starts_with(":1")) {
    refuse("a memory image, which has no load address or entry point", kGiveProgram);
  }
  if (head.starts_with("!<arch>\n")) refuse("a library", "link it with nios2-elf-ld first");
  if (is_utf16(head)) return;  // text with NULs
  if (head.contains('\0')) refuse("a binary file", kGiveProgram);
}

}  // namespace

Program load_files(std::vector<SourceFile> files, const AssemblyOptions& options) {
  for (SourceFile& file : files) {
    const bool elf = is_elf(file.text);
    if (!elf && !is_srecords(file.text)) {
      require_assembly(file);
    } else if (files.size() > 1) {
      throw InputError(file.path,
                       fmt::format("an {} file cannot be linked with other inputs: give it alone",
                                   elf ? "ELF" : "S-record"));
    } else {
      return elf ? read_elf(std::move(file)) : read_srecords(file);
    }
  }
  return assemble(std::move(files), options);
}

Program load_program(std::span<const std::filesystem::path> paths, const AssemblyOptions& options) {
  std::vector<SourceFile> files;
  for (const auto& path : paths) files.push_back({path, read_file(path)});
  return load_files(std::move(files), options);
}

void write_program(const Program& program, const std::filesystem::path& path, std::ostream& out) {
  const std::string extension = extension_of(path);
  std::string known;
  for (const OutputFormat& format : kOutputFormats) {
    if (format.extension == extension) {
      try {
        return format.write(program, out);
      } catch (const std::length_error& does_not_fit) {
        throw InputError(path, does_not_fit.what());
      }
    }
    known += fmt::format(" {}", format.extension);
  }
  throw InputError(path, "the extension names no output format: use one of" + known);
}

}  // namespace n2sim
