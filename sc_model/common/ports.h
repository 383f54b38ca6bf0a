// What crosses the boundary of every core in one cycle. Requests and the retirement record depend
// on a core's state alone, so a bench can read them first and answer within the same cycle.
#pragma once

#include "sc_model/isa/registers.h"
#include "sc_model/isa/types.h"

namespace n2sim {

// Intel's cause codes. The last three take numbers that Intel leaves free.
enum class Cause : std::uint8_t {
  none = 0,
  interrupt = 2,
  trap = 3,
  unimplemented = 4,
  illegal = 5,
  misaligned_data = 6,
  misaligned_destination = 7,
  division_error = 8,
  shadow_stack_mismatch = 24,
  shadow_stack_overflow = 25,
  breakpoint = 31,
};

// Inputs that stay as they are for a whole run.
struct Straps {
  Address boot_address = 0;
  Address exception_address = 0;
  Address break_address = 0;
  Address exit_address = 0;  // where the shadow stack lets the boot code return to
  bool shadow_stack = false;
  bool return_predictor = false;  // only the pipeline has one
};

struct BusResponse {
  bool waitrequest = false;
  bool readdatavalid = false;  // only for a master with pipelined reads
  Word readdata = 0;
};

struct Inputs {
  BusResponse instruction;
  BusResponse data;
  Word irq = 0;
};

struct InstructionRequest {
  bool read = false;
  Address address = 0;
};

struct DataRequest {
  bool read = false;
  bool write = false;
  std::uint8_t byteenable = 0;
  Address address = 0;  // a multiple of 4
  Word writedata = 0;
};

// Valid for one cycle, straight after the edge at which an instruction changed the registers.
// An instruction with a cause had no effect but to enter the handler.
struct Retirement {
  bool valid = false;
  Cause cause = Cause::none;
  Reg rd = Reg::zero;  // zero if no register was written
  bool load = false;
  bool store = false;
  Address pc = 0;
  Word instruction = 0;
  Address next_pc = 0;
  Word rd_value = 0;
  Address address = 0;  // of the load or store, or the one that raised the exception
  Word store_data = 0;  // the whole source register

  bool operator==(const Retirement&) const = default;
};

}  // namespace n2sim
