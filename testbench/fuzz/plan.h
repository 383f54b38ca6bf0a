// The coverage plan: every situation that random programs should get a core into.
#pragma once

#include <string>
#include <vector>

#include "testbench/fuzz/repertoire.h"

namespace n2sim::fuzz {

// What an instruction does with a register that it reads.
enum class Use : std::uint8_t {
  alu_a,
  alu_b,
  shift_a,
  shift_b,
  multiply_a,
  multiply_b,
  divide_a,
  divide_b,
  branch_a,
  branch_b,
  load_address,
  store_address,
  store_data,
  jmp,
  callr,
  ret,
  wrctl,
  cache_address,
  none,
};

constexpr Use use_of_a(Word word) {
  const Control& control = decode(word);
  if (!control.reads_a) return Use::none;
  switch (control.action) {
    case Action::compute:
    case Action::divide: return static_cast<Use>(2 * static_cast<unsigned>(unit_of(control)));
    case Action::branch: return Use::branch_a;
    case Action::load: return Use::load_address;
    case Action::store: return Use::store_address;
    case Action::jump: return Use::jmp;
    case Action::call: return Use::callr;
    case Action::ret: return Use::ret;
    case Action::wrctl: return Use::wrctl;
    case Action::data_cache:
    case Action::instruction_cache: return Use::cache_address;
    default: return Use::none;
  }
}

constexpr Use use_of_b(Word word) {
  if (!decode(word).reads_b) return Use::none;
  return static_cast<Use>(static_cast<unsigned>(use_of_a(word)) + 1);
}

enum class Transfer : std::uint8_t { call, callr, ret, none };

constexpr Transfer transfer_of(Word word) {
  const Control& control = decode(word);
  if (control.action == Action::ret) return Transfer::ret;
  if (control.action != Action::call) return Transfer::none;
  return control.pc_source == PcSource::reg ? Transfer::callr : Transfer::call;
}

// What a call or a return may meet with. Stalls and flushes are in the order of the pipeline's.
enum class Hazard : std::uint8_t {
  stall_late_result,
  stall_bus_wait,
  stall_divide,
  stall_cache,
  flush_direct_jump,
  flush_register_jump,
  flush_misprediction,
  flush_cache,
  flush_serialize,
  flush_exception,
  interrupted,
  interrupt_at_target,
  wait_at_target,
  shadow_stack,
  none,
};

enum class Raised : std::uint8_t {
  trap,
  breakpoint,
  unimplemented,
  illegal,
  misaligned_load,
  misaligned_store,
  misaligned_branch,
  misaligned_jmp,
  misaligned_callr,
  misaligned_ret,
  misaligned_eret,
  misaligned_bret,
  division_by_zero,
  division_overflow,
  shadow_stack_mismatch,
  shadow_stack_overflow,
  none,
};

enum class Pattern : std::uint8_t {
  depth_2,
  depth_4,
  depth_8,
  depth_16,
  recursion,
  direct_tail_call,
  indirect_tail_call,
  return_guessed,
  return_misguessed,
  none,
};

template <class Enum>
inline constexpr auto kCountOf = static_cast<std::size_t>(Enum::none);

inline constexpr std::size_t kMaxDistance = 4;
inline constexpr std::array<Word, 4> kCornerOperands{0, 0xffffffff, 0x80000000, 0x7fffffff};
inline constexpr std::size_t kComputingUnits = 4;  // the first of Unit

// A group of bins, as a table of up to three dimensions.
struct Group {
  std::size_t first;
  std::size_t rows;
  std::size_t columns = 1;
  std::size_t layers = 1;

  constexpr std::size_t end() const { return first + rows * columns * layers; }
  constexpr std::size_t at(auto row) const { return at(row, 0, 0); }
  constexpr std::size_t at(auto row, auto column) const { return at(row, column, 0); }
  constexpr std::size_t at(auto row, auto column, auto layer) const {
    const std::size_t cell =
        static_cast<std::size_t>(row) * columns + static_cast<std::size_t>(column);
    return first + cell * layers + static_cast<std::size_t>(layer);
  }
};

// By opcode and then: retired, interrupted, and for a branch taken and not taken.
inline constexpr Group kInstructionBins{0, kOpcodeCount, 4};
inline constexpr Group kDependenceBins{kInstructionBins.end(), kUnitCount, kCountOf<Use>,
                                       kMaxDistance};
inline constexpr Group kTransferBins{kDependenceBins.end(), kCountOf<Transfer>, kCountOf<Hazard>};
inline constexpr Group kExceptionBins{kTransferBins.end(), kCountOf<Raised>};
inline constexpr Group kLineBins{kExceptionBins.end(), 32};
inline constexpr Group kPatternBins{kLineBins.end(), kCountOf<Pattern>};
// By opcode, the low bits of the address, and whether the bus made it wait.
inline constexpr Group kAccessBins{kPatternBins.end(), kOpcodeCount, 4, 2};
inline constexpr Group kCornerBins{kAccessBins.end(), kComputingUnits, 4, 4};
inline constexpr std::size_t kBinCount = kCornerBins.end();

struct Bin {
  std::size_t index = 0;  // in the groups above, not all of whose cells are bins
  std::string name;       // such as "dependence/load/ret/1"
  std::string exclusion;  // if not empty, why no program can get there
};

std::vector<Bin> coverage_plan(const Repertoire& can, CoreKind core);

}  // namespace n2sim::fuzz
