// The bench's TLM-2.0 initiator: RAM through direct pointers, devices through transactions.
// It also knows when the running quantum has to end.
#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <cstdlib>

#include "sc_model/tlm/timebase.h"
#include "testbench/bench/world.h"

namespace n2sim {

class Bus : public sc_core::sc_module {
 public:
  Bus(const sc_core::sc_module_name& name, const Timebase& timebase);

  tlm_utils::simple_initiator_socket<Bus> memory_socket{"memory_socket"};
  tlm_utils::simple_initiator_socket<Bus> device_socket{"device_socket"};

  // A quantum lasts until `end`, or until the next device event if that comes first.
  void open_quantum(World& world, Cycle end);
  void end_quantum() {
    horizon_ = 0;
    wait_goes_on_ = false;
  }
  Cycle horizon() const { return horizon_; }
  Word irq() const { return irq_; }

  // A branch to itself that is known to wait for an interrupt, until one comes or the quantum ends.
  Address known_wait = 0;
  // The rest of the quantum becomes one of its own, so that the cores see a wait from its start.
  void begin_wait(Address pc, Cycle now);

  // Null outside RAM.
  Page* page(Address address) {
    Page* known = pages_[address >> Page::kShift];
    return known != nullptr ? known : request_page(address);
  }

  // A fetch has no side effects and cannot fail, for a pipeline fetches words that it never runs.
  Word fetch(Address address) {
    if (const Page* found = page(address)) [[likely]] {
      return found->words[Page::word_index(address)];
    }
    return debug_module_word(address);
  }

  // An unmapped access ends the run, and is left waiting so that it has no effect.
  BusResponse access(const DataRequest& request, Cycle now) {
    Page* found = pages_[request.address >> Page::kShift];
    if (found == nullptr) [[unlikely]]
      return access_slowly(request, now);
    return access_page(*found, request);
  }

 private:
  static constexpr std::size_t kPageCount = std::size_t{1} << (32 - Page::kShift);

  static BusResponse access_page(Page& page, const DataRequest& request) {
    if (request.read) return {.readdata = page.words[Page::word_index(request.address)]};
    page.store(request.address, request.writedata, request.byteenable);
    return {};
  }

  static Word debug_module_word(Address address);
  Page* request_page(Address address);
  BusResponse access_slowly(DataRequest request, Cycle now);
  void forget_pages(sc_dt::uint64 start, sc_dt::uint64 end);

  Cycle horizon_ = 0;
  Word irq_ = 0;
  bool wait_goes_on_ = false;
  // From calloc, so that the table costs nothing until it is touched.
  std::unique_ptr<Page*[], decltype(&std::free)> pages_;  // NOLINT(modernize-avoid-c-arrays)
  std::vector<Word> known_pages_;
  World* world_ = nullptr;
  const Timebase& timebase_;
  tlm::tlm_generic_payload payload_;
};

}  // namespace n2sim
