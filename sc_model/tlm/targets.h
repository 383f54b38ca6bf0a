// Thin TLM-2.0 targets over the memory and the devices, which are plain values that live elsewhere.
// Both take aligned 4-byte transactions with byte enables.
#pragma once

#include <tlm_utils/simple_target_socket.h>

#include "sc_model/platform/devices.h"
#include "sc_model/tlm/timebase.h"

namespace n2sim {

class MemoryTarget : public sc_core::sc_module {
 public:
  explicit MemoryTarget(const sc_core::sc_module_name& name);

  // Withdraws all direct access to the memory that was there before.
  void attach(Memory& memory);

  // Direct access is granted a page at a time, and the pointer is to a whole Page.
  tlm_utils::simple_target_socket<MemoryTarget> socket{"socket"};

 private:
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  bool grant_direct_access(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi);

  Memory* memory_ = nullptr;
};

class DeviceTarget : public sc_core::sc_module {
 public:
  DeviceTarget(const sc_core::sc_module_name& name, const Timebase& timebase);

  void attach(Devices& devices, Console& console);

  tlm_utils::simple_target_socket<DeviceTarget> socket{"socket"};

 private:
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);

  const Timebase& timebase_;
  Devices* devices_ = nullptr;
  Console* console_ = nullptr;
};

}  // namespace n2sim
