// Bytes and halfwords on the 32-bit data bus. Address bits below the size are ignored.
#pragma once

#include "sc_model/common/decode.h"
#include "sc_model/common/ports.h"

namespace n2sim {

constexpr unsigned size_of(Access access) {
  if (access == Access::word) return 4;
  return access == Access::half || access == Access::half_unsigned ? 2 : 1;
}

constexpr bool misaligned(Access access, Address address) {
  return (address & (size_of(access) - 1)) != 0;
}

constexpr unsigned first_lane(Access access, Address address) {
  return address & (4 - size_of(access));
}

// A narrow store repeats its data in every lane.
constexpr DataRequest bus_request(const Control& control, Address address, Word value) {
  const unsigned size = size_of(control.access);
  if (size == 2) value = (value & 0xffff) * 0x00010001;
  if (size == 1) value = (value & 0xff) * 0x01010101;
  const unsigned lanes = ((1U << size) - 1) << first_lane(control.access, address);
  return {.read = control.action == Action::load,
          .write = control.action == Action::store,
          .byteenable = static_cast<std::uint8_t>(lanes),
          .address = address & ~Address{3},
          .writedata = value};
}

constexpr Word loaded_value(Access access, Address address, Word readdata) {
  if (access == Access::word) return readdata;
  const Word lanes = readdata >> (8 * first_lane(access, address));
  if (access == Access::half) return static_cast<Word>(static_cast<std::int16_t>(lanes));
  if (access == Access::byte) return static_cast<Word>(static_cast<std::int8_t>(lanes));
  return lanes & (access == Access::half_unsigned ? 0xffff : 0xff);
}

}  // namespace n2sim
