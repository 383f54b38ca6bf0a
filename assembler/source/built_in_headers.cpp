#include "assembler/source/built_in_headers.h"

#include <fmt/core.h>

#include <array>

namespace n2sim::assembly {
namespace {

// This movia ends in ori, where the instruction of that name ends in addi.
constexpr std::string_view kMacros = R"(.macro movia target, value
  movhi \target, %hi(\value)
  ori \target, \target, %lo(\value)
.endm
.macro movi32 target, value
  movia \target, \value
.endm
.macro gequ name, value
  .global \name
  .equ \name, \value
.endm
)";

struct Entry {
  std::string_view names;  // course materials differ, so there may be several
  Address value;
};

constexpr auto kMemories = std::to_array<Entry>({
    {"SDRAM_BASE", 0},
    {"SDRAM_END", 0x03ffffff},
    {"FPGA_ONCHIP_BASE FPGA_PIXEL_BUF_BASE FPGA_SRAM_BASE SRAM_BASE", 0x08000000},
    {"FPGA_ONCHIP_END FPGA_PIXEL_BUF_END", 0x0803ffff},
    {"FPGA_CHAR_BASE", 0x09000000},
    {"FPGA_CHAR_END", 0x09001fff},
});

constexpr auto kDeviceOffsets = std::to_array<Entry>({
    {"LED_BASE LEDR_BASE RED_LED_BASE", 0x0000},
    {"LEDG_BASE GREEN_LED_BASE", 0x0010},
    {"HEX3_HEX0_BASE", 0x0020},
    {"HEX5_HEX4_BASE HEX7_HEX4_BASE", 0x0030},
    {"SW_BASE SLIDER_SWITCH_BASE", 0x0040},
    {"KEY_BASE PUSHBUTTON_BASE", 0x0050},
    {"JP1_BASE JP5_BASE", 0x0060},
    {"JP2_BASE", 0x0070},
    {"PS2_BASE", 0x0100},
    {"PS2_DUAL_BASE", 0x0108},
    {"JTAG_UART_BASE", 0x1000},
    {"SERIAL_BASE", 0x1010},
    {"IrDA_BASE", 0x1020},
    {"TIMER_BASE INTERVAL_TIMER_BASE", 0x2000},
    {"TIMER_2_BASE", 0x2020},
    {"AV_CONFIG_BASE", 0x3000},
    {"PIXEL_BUF_CTRL_BASE", 0x3020},
    {"CHAR_BUF_CTRL_BASE", 0x3030},
    {"AUDIO_BASE", 0x3040},
    {"CHAR_LCD_BASE", 0x3050},
    {"VIDEO_IN_BASE", 0x3060},
    {"ADC_BASE", 0x4000},
});

// A name that the program has defined already is left alone.
std::string definition(const Entry& entry, Address base) {
  return fmt::format(".irp name, {}\n  .ifndef \\name; .equ \\name, {:#010x}; .endif\n.endr\n",
                     entry.names, base + entry.value);
}

}  // namespace

std::optional<std::string> built_in_header(std::string_view name, Address device_base) {
  if (name == "nios_macros.s") return std::string(kMacros);
  if (name != "address_map_nios2.s" && name != "address_map.s") return std::nullopt;
  std::string text;
  for (const Entry& entry : kMemories) text += definition(entry, 0);
  for (const Entry& entry : kDeviceOffsets) text += definition(entry, device_base);
  return text;
}

}  // namespace n2sim::assembly
