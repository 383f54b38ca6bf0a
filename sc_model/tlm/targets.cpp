#include "sc_model/tlm/targets.h"

#include <cstring>

namespace n2sim {
namespace {

// Serves a transaction with access(address, byteenable, word), which says whether the address
// is mapped.
template <class Access>
void serve_word(tlm::tlm_generic_payload& payload, Access access) {
  const unsigned char* enables = payload.get_byte_enable_ptr();
  if (payload.get_data_length() != sizeof(Word) || payload.get_address() % sizeof(Word) != 0) {
    return payload.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
  }
  if (enables != nullptr && payload.get_byte_enable_length() != sizeof(Word)) {
    return payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
  }
  unsigned byteenable = 0;
  for (unsigned lane = 0; lane < sizeof(Word); ++lane) {
    if (enables == nullptr || enables[lane] == TLM_BYTE_ENABLED) byteenable |= 1U << lane;
  }
  Word word = 0;
  std::memcpy(&word, payload.get_data_ptr(), sizeof word);
  const bool mapped = access(static_cast<Address>(payload.get_address()), byteenable, word);
  std::memcpy(payload.get_data_ptr(), &word, sizeof word);
  payload.set_response_status(mapped ? tlm::TLM_OK_RESPONSE : tlm::TLM_ADDRESS_ERROR_RESPONSE);
}

}  // namespace

MemoryTarget::MemoryTarget(const sc_core::sc_module_name& name) : sc_module(name) {
  socket.register_b_transport(this, &MemoryTarget::transport);
  socket.register_get_direct_mem_ptr(this, &MemoryTarget::grant_direct_access);
}

void MemoryTarget::attach(Memory& memory) {
  if (memory_ != nullptr) socket->invalidate_direct_mem_ptr(0, ~sc_dt::uint64{0});
  memory_ = &memory;
}

void MemoryTarget::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& /*delay*/) {
  serve_word(payload, [&](Address address, unsigned byteenable, Word& word) {
    if (!memory_->contains(address)) return false;
    if (payload.is_read()) word = memory_->word(address);
    if (payload.is_write()) memory_->page(address).store(address, word, byteenable);
    payload.set_dmi_allowed(true);
    return true;
  });
}

bool MemoryTarget::grant_direct_access(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) {
  const auto start = static_cast<Address>(payload.get_address()) & ~(Page::kBytes - 1);
  dmi.set_start_address(start);
  dmi.set_end_address(start + Page::kBytes - 1);
  dmi.allow_read_write();
  if (!memory_->contains(start)) return false;
  dmi.set_dmi_ptr(reinterpret_cast<unsigned char*>(&memory_->page(start)));
  return true;
}

DeviceTarget::DeviceTarget(const sc_core::sc_module_name& name, const Timebase& timebase)
    : sc_module(name), timebase_(timebase) {
  socket.register_b_transport(this, &DeviceTarget::transport);
}

void DeviceTarget::attach(Devices& devices, Console& console) {
  devices_ = &devices;
  console_ = &console;
}

void DeviceTarget::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  const Cycle now = timebase_.cycle_after(delay);
  serve_word(payload, [&](Address address, unsigned byteenable, Word& word) {
    if (payload.is_write()) return devices_->write(address, word, byteenable, now, *console_);
    const std::optional<Word> value = devices_->read(address, byteenable, now, *console_);
    word = value.value_or(0);
    return value.has_value();
  });
}

}  // namespace n2sim
