#include <iostream>

#include "app/commands.h"
#include "app/load.h"
#include "assembler/formats/formats.h"
#include "testbench/board/fit.h"

namespace n2sim {

ExitStatus assemble_command(const Options& options) {
  if (options.image.empty() && options.listing.empty()) {
    throw InputError({}, "say what to write: -o FILE, --listing, or both");
  }
  Outputs outputs(std::cout);
  std::string listing;
  const Setup setup = load_setup(options, outputs, options.listing.empty() ? nullptr : &listing);
  check_fit(*setup.program, *setup.board);
  if (!options.image.empty()) {
    write_program(*setup.program, options.image, outputs.open(options.image));
  }
  if (!options.listing.empty()) outputs.open(options.listing) << listing;
  outputs.commit();
  return kExitHalted;
}

}  // namespace n2sim
