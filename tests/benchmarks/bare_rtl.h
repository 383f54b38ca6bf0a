// A Verilated core in a plain loop over an array.
#pragma once

#include <cstring>

#include "sc_model/common/byte_lanes.h"
#include "tests/benchmarks/measure.h"

namespace n2sim::bench {

// Semihosting does nothing there but return.
inline constexpr Address kBareBreakAddress = 0xfffff0;

// 16 MiB, which repeats. So a device is a word of it that no workload uses.
class ArrayMemory {
 public:
  explicit ArrayMemory(const Program& program) {
    for (const Section& section : program.sections) {
      std::memcpy(&word(section.address), section.bytes.data(), section.bytes.size());
    }
    word(kBareBreakAddress) = instruction_named("bret")->bits;
  }

  Word& word(Address address) { return words_[address / 4 % kWords]; }

  void store(Address address, Word data, unsigned byteenable) {
    word(address) ^= (word(address) ^ data) & lane_mask(byteenable);
  }

 private:
  static constexpr std::size_t kWords = std::size_t{4} << 20;

  std::vector<Word> words_ = std::vector<Word>(kWords);
};

// Calls `after_edge` twice in each cycle.
template <bool kPipelinedFetch, class Top, class AfterEdge>
Timing run_bare_rtl(Top& core, const Program& program, Cycle cycles, AfterEdge after_edge) {
  ArrayMemory memory(program);
  auto& top = *core.rootp;  // the quickest way to the pins
  const auto tick = [&] {
    top.clk_i = 0;
    core.eval_step();
    after_edge();
    top.clk_i = 1;
    core.eval_step();
    after_edge();
  };
  top.boot_address_i = program.entry;
  top.break_address_i = kBareBreakAddress;
  top.rst_i = 1;
  tick();
  top.rst_i = 0;

  Timing timing;
  timing.seconds = seconds_of([&] {
    for (Cycle cycle = 0; cycle < cycles; ++cycle) {
      const bool fetches = top.instr_read_o;
      const Word fetched = memory.word(top.instr_address_o);
      if (!kPipelinedFetch) top.instr_readdata_i = fetched;
      if (top.data_read_o) top.data_readdata_i = memory.word(top.data_address_o);
      if (top.data_write_o) {
        memory.store(top.data_address_o, top.data_writedata_o, top.data_byteenable_o);
      }
      tick();
      if (kPipelinedFetch) {
        top.instr_readdatavalid_i = fetches;
        top.instr_readdata_i = fetched;
      }
      timing.retired += top.retire_valid_o;
    }
  });
  return timing;
}

}  // namespace n2sim::bench
