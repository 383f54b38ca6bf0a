// What a packet asks for. Parsing is a pure function, and all that it lets through is in range.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>
#include <vector>

#include "sc_model/isa/registers.h"

namespace n2sim::gdb {

// GDB numbers r0 to r31, then pc, then ctl0 to ctl15.
inline constexpr unsigned kPcNumber = kRegisterCount;
inline constexpr unsigned kFirstControlNumber = kPcNumber + 1;
inline constexpr unsigned kGdbRegisterCount = kFirstControlNumber + 16;

// In the order of the protocol's numbers, which start with two kinds of breakpoint.
enum class Trigger { execute = 1, write, read, access };

// A breakpoint or a watchpoint.
struct Point {
  Trigger trigger = Trigger::execute;
  Address address = 0;
  Word size = 0;

  bool operator<(const Point& other) const {
    return std::tie(trigger, address, size) < std::tie(other.trigger, other.address, other.size);
  }
};

enum class Plain {
  malformed,
  unsupported,
  features,
  no_acknowledgements,
  extended_mode,
  why_stopped,
  resume_actions,
  attached,
  agree,  // such as the choice of a thread, of which there is one
  restart,
  kill,
  kill_silently,
  detach,
  close_file,
  file_status,
};

struct ReadRegisters {
  unsigned first = 0;
  unsigned count = 0;
};
struct WriteRegisters {
  unsigned first = 0;
  std::vector<Word> values;
};
struct ReadMemory {
  Address address = 0;
  Word size = 0;  // cut down to what a reply can hold
};
struct WriteMemory {
  Address address = 0;
  std::string bytes;
};
struct Resume {
  bool one_instruction = false;
  bool backwards = false;
  std::optional<Address> from;
};
struct SetPoint {
  Point point;
  bool wanted = false;
};
struct MonitorCommand {
  std::string line;
};
struct OpenFile {
  std::string name;
  bool read_only = false;
};
struct ReadFile {
  bool its_name = false;  // rather than its contents
  Word offset = 0;
  Word size = 0;  // cut down to what a reply can hold
};

using Request = std::variant<Plain, ReadRegisters, WriteRegisters, ReadMemory, WriteMemory, Resume,
                             SetPoint, MonitorCommand, OpenFile, ReadFile>;

Request parse_request(std::string_view payload);

}  // namespace n2sim::gdb
