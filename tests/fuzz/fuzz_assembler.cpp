// Any text gives either a sound program or an InputError, in both dialects.
#include "assembler/source/assemble.h"
#include "tests/fuzz/check_program.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace n2sim;
  // A form feed starts a second source file.
  const std::string text(data, size);
  const std::size_t split = text.find('\f');
  std::vector<SourceFile> sources{{"first.s", text.substr(0, split)}};
  if (split != std::string::npos) sources.push_back({"second.s", text.substr(split + 1)});

  std::string listing;
  Program program;
  try {
    program = assemble(sources, {.dialect = text.starts_with(';') ? Dialect::epfl : Dialect::gnu,
                                 .listing = &listing});
  } catch (const InputError&) {
    return 0;
  }
  fuzz::check_program(program);
  return 0;
}
