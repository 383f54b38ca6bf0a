// The example core with nothing but an array for its memory: bare_queens IMAGE CYCLES
#include <Vqueens.h>

#include <cstdio>
#include <cstdlib>

int main(int, char** argv) {
  static std::uint32_t memory[1024];
  if (std::fread(memory, 4, 1024, std::fopen(argv[1], "rb")) == 0) return 2;
  Verilated::defaultContextp()->threads(1);
  Vqueens core;
  long stores = 0;
  for (long cycle = 0, end = std::atol(argv[2]); cycle < end; ++cycle) {
    std::uint32_t& word = memory[core.mem_addr_out / 4 % 1024];
    if (core.mem_write) word = core.mem_data_out, ++stores;
    core.mem_data_in = word;
    core.reset_n = cycle > 1;
    core.clk = 0;
    core.eval();
    core.clk = 1;
    core.eval();
  }
  return stores > 0 ? 0 : 1;
}
