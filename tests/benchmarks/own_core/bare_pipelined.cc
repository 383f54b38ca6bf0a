// The pipelined example with nothing but an array for its memory: bare_pipelined IMAGE CYCLES
#include <Vpipelined.h>

#include <cstdio>
#include <cstdlib>

int main(int, char** argv) {
  static std::uint32_t memory[1024];
  if (std::fread(memory, 4, 1024, std::fopen(argv[1], "rb")) == 0) return 2;
  Verilated::defaultContextp()->threads(1);
  Vpipelined core;
  long stores = 0;
  for (long cycle = 0, end = std::atol(argv[2]); cycle < end; ++cycle) {
    std::uint32_t& word = memory[core.data_address_o / 4 % 1024];
    if (core.data_write_o) word = core.data_writedata_o, ++stores;
    core.data_readdata_i = word;
    core.instr_readdata_i = memory[core.instr_address_o / 4 % 1024];
    core.rst_i = cycle <= 1;
    core.clk_i = 0;
    core.eval();
    core.clk_i = 1;
    core.eval();
  }
  return stores > 0 ? 0 : 1;
}
