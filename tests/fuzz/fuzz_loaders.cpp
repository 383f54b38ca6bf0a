// Any bytes give either a sound program or an InputError.
#include "assembler/formats/elf.h"
#include "assembler/formats/srecord.h"
#include "tests/fuzz/check_program.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace n2sim;
  const SourceFile file{"input", {data, size}};
  Program program;
  try {
    program = is_srecords(file.text) ? read_srecords(file) : read_elf(file);
  } catch (const InputError&) {
    return 0;
  }
  fuzz::check_program(program);
  return 0;
}
