// The roles of ports, and the port maps that are built in.
#include "testbench/user_core/port_map.h"

namespace n2sim::user_core {
namespace {

constexpr bool kIn = true;
constexpr bool kOut = false;

// In the order of Role, less the second bus.
constexpr auto kRoles = std::to_array<RoleInfo>({
    {"clock", "the clock", kIn},
    {"reset", "the reset", kIn},
    {"irq", "the interrupt lines", kIn, 1, 32},
    {"boot_address", "the boot address", kIn, 32, 32},
    {"exception_address", "the exception vector", kIn, 32, 32},
    {"break_address", "the break vector", kIn, 32, 32},
    {"address", "the address", kOut, 4, 32},
    {"read", "the read strobe", kOut},
    {"read_data", "the data that is read", kIn, 32, 32},
    {"wait", "the wait request", kIn},
    {"read_valid", "the read data's valid bit", kIn},
    {"write", "the write strobe", kOut},
    {"write_data", "the data that is written", kOut, 32, 32},
    {"byte_enable", "the byte enables", kOut, 4, 4},
    {"fetch", "the mark of a fetch", kOut},
    {"valid", "the retirement's valid bit", kOut},
    {"pc", "the retired instruction's address", kOut, 8, 32},
    {"register", "the number of the register that was written", kOut, 5, 5},
    {"value", "the value that was written", kOut, 32, 32},
    {"writes", "the register's write enable", kOut},
    {"instruction", "the retired instruction", kOut, 32, 32},
    {"next_pc", "the next instruction's address", kOut, 8, 32},
    {"cause", "the exception's cause", kOut, 5, 5},
});
static_assert(kRoles.size() == kRoleCount - kSecondBus);

constexpr std::string_view kOurs = R"(version = 1
clock = "clk_i"
reset = "rst_i"
irq = "irq_i?"
boot_address = "boot_address_i?"
exception_address = "exception_address_i?"
break_address = "break_address_i?"
[instruction]
address = "instr_address_o"
read = "instr_read_o"
read_data = "instr_readdata_i"
wait = "instr_waitrequest_i?"
read_valid = "instr_readdatavalid_i?"
[data]
address = "data_address_o"
read = "data_read_o"
read_data = "data_readdata_i"
write = "data_write_o"
write_data = "data_writedata_o"
byte_enable = "data_byteenable_o?"
wait = "data_waitrequest_i?"
read_valid = "data_readdatavalid_i?"
[retirement]
valid = "retire_valid_o?"
pc = "retire_pc_o"
register = "retire_rd_o"
value = "retire_rd_value_o"
instruction = "retire_instruction_o?"
next_pc = "retire_next_pc_o?"
cause = "retire_cause_o?"
[tie]
"exit_address_i?" = 0
"shadow_stack_i?" = 0
"return_predictor_i?" = 0
)";

constexpr std::string_view kQueens = R"(version = 1
clock = "clk"
reset = "!reset_n"
[bus]
address = "mem_addr_out"
address_bits = 32
read = "mem_read"
read_data = "mem_data_in"
write = "mem_write"
write_data = "mem_data_out"
fetch = "ifetch_out"
latency = 0
)";

constexpr std::string_view kEpfl = R"(version = 1
clock = "clk"
reset = "!reset_n"
irq = "irq?"
board = "epfl"
break_stops = true
[bus]
address = "address"
address_bits = 16
read = "read"
read_data = "rddata"
write = "write"
write_data = "wrdata"
latency = 1
)";

}  // namespace

const RoleInfo& info(Role role) { return kRoles.at(role > kFetch ? role - kSecondBus : role); }

std::string_view preset_text(std::string_view name) {
  if (name == "n2sim") return kOurs;
  if (name == "queens") return kQueens;
  return name == "epfl" ? kEpfl : "";
}

const Board& roomy_epfl_board() {
  static const Board kBoard = [] {
    Board board = *board_named("epfl");
    Region& devices = board.blocks.front().region;
    devices.size = Page::kBytes;
    const auto above = static_cast<Address>(devices.end());
    board.ram.push_back({above, 0x10000 - above});
    return board;
  }();
  return kBoard;
}

}  // namespace n2sim::user_core
