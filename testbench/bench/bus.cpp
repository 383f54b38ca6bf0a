#include "testbench/bench/bus.h"

#include "sc_model/isa/instructions.h"
#include "testbench/bench/faults.h"

namespace n2sim {

Bus::Bus(const sc_core::sc_module_name& name, const Timebase& timebase)
    : sc_module(name),
      // NOLINTNEXTLINE(bugprone-sizeof-expression): a table of pointers is meant
      pages_(static_cast<Page**>(std::calloc(kPageCount, sizeof(Page*))), &std::free),
      timebase_(timebase) {
  if (!pages_) throw std::bad_alloc();
  memory_socket.register_invalidate_direct_mem_ptr(this, &Bus::forget_pages);
}

void Bus::open_quantum(World& world, Cycle end) {
  world_ = &world;
  world.devices.advance(world.cycle, world.console);
  world.random_interrupts.advance(world.cycle);
  irq_ = world.irq();
  horizon_ = std::min({end, world.devices.next_event(), world.random_interrupts.next_rise()});
  if (!std::exchange(wait_goes_on_, false)) known_wait = kExitAddress;
}

void Bus::begin_wait(Address pc, Cycle now) {
  if (std::exchange(known_wait, pc) == pc || now >= horizon_) return;
  horizon_ = 0;
  wait_goes_on_ = true;
}

Word Bus::debug_module_word(Address address) {
  constexpr Word kBret = instruction_named("bret")->bits;
  constexpr Word kNop = instruction_named("add")->bits;
  return address == kBreakAddress ? kBret : kNop;
}

Page* Bus::request_page(Address address) {
  if (!world_->memory.contains(address)) return nullptr;
  tlm::tlm_dmi dmi;
  payload_.set_address(address);
  if (!memory_socket->get_direct_mem_ptr(payload_, dmi)) return nullptr;
  known_pages_.push_back(address >> Page::kShift);
  return pages_[known_pages_.back()] = reinterpret_cast<Page*>(dmi.get_dmi_ptr());
}

void Bus::forget_pages(sc_dt::uint64 /*start*/, sc_dt::uint64 /*end*/) {
  for (const Word index : known_pages_) pages_[index] = nullptr;
  known_pages_.clear();
}

BusResponse Bus::access_slowly(DataRequest request, Cycle now) {
  if (Page* found = request_page(request.address)) return access_page(*found, request);

  Word data = request.writedata;
  Word enables = lane_mask(request.byteenable);
  payload_.set_command(request.write ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
  payload_.set_address(request.address);
  payload_.set_data_ptr(reinterpret_cast<unsigned char*>(&data));
  payload_.set_data_length(sizeof data);
  payload_.set_streaming_width(sizeof data);
  payload_.set_byte_enable_ptr(reinterpret_cast<unsigned char*>(&enables));
  payload_.set_byte_enable_length(sizeof enables);
  payload_.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
  sc_core::sc_time delay = timebase_.delay_until(now);
  const bool had_asked = world_->console.wants_input();
  device_socket->b_transport(payload_, delay);

  if (payload_.is_response_error()) {
    world_->cycle = now;
    report_unmapped_access(*world_, request);
    end_quantum();
    return {.waitrequest = true};
  }
  irq_ = world_->irq();
  horizon_ = std::min(horizon_, world_->devices.next_event());
  if (world_->console.wants_input() && !had_asked) end_quantum();
  return {.readdata = request.read ? data : 0};
}

}  // namespace n2sim
