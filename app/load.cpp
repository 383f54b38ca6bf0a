#include "app/load.h"

#include <iostream>

#include "assembler/formats/formats.h"
#include "testbench/board/script_reader.h"

namespace n2sim {

AssemblyOptions assembly_options(const Board& board, std::vector<Options::Path> include_folders) {
  AssemblyOptions assembly{.dialect = board.name == "epfl" ? Dialect::epfl : Dialect::gnu,
                           .include_folders = std::move(include_folders),
                           .origin = board.reset_vector,
                           .exception_vector = board.exception_vector};
  if (!board.blocks.empty() && assembly.dialect == Dialect::gnu) {
    assembly.device_base = board.blocks.front().region.base;
  }
  return assembly;
}

Setup load_setup(const Options& options, Outputs& outputs, std::string* listing) {
  Setup setup = options.setup;
  if (options.board != nullptr) setup.board = options.board;

  AssemblyOptions assembly = assembly_options(*setup.board, options.include_folders);
  assembly.listing = listing;
  setup.program = std::make_shared<const Program>(load_program(options.sources, assembly));
  for (const Diagnostic& warning : setup.program->warnings) std::cerr << render(warning);
  for (const auto& source : options.sources) outputs.protect(source);
  for (const SourceFile& file : setup.program->files) outputs.protect(file.path);

  const Board* qemu = board_named("qemu");
  if (options.board == nullptr && qemu->ram.front().contains(setup.program->entry)) {
    setup.board = qemu;
  }
  if (const auto& path = options.input_script; !path.empty()) {
    setup.script = parse_input_script(read_file(path), path.string(), *setup.board);
    outputs.protect(path);
  }
  return setup;
}

}  // namespace n2sim
