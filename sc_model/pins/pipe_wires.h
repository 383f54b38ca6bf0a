// What sc_signal and sc_trace need to know of the structs that join the pipeline's stages.
#pragma once

#include <systemc>

#include "sc_model/pipeline/pipe_core.h"

namespace n2sim::pipeline {

template <class Visit>
void for_each_field(const Slot& slot, Visit visit) {
  visit("valid", slot.valid);
  visit("pc", slot.pc);
  visit("instruction", slot.instruction);
  visit("a", slot.a);
  visit("b", slot.b);
  visit("result", slot.result);
  visit("next_pc", slot.next_pc);
}

template <class Visit>
void for_each_field(const Fetch& fetch, Visit visit) {
  visit("request_pc", fetch.request_pc);
  visit("pc", fetch.pc);
  visit("held", fetch.held);
  visit("pending", fetch.pending);
  visit("stale", fetch.stale);
  visit("queued", fetch.queued);
}

template <class Visit>
void for_each_field(const Redirect& redirect, Visit visit) {
  visit("flush", reinterpret_cast<const std::uint8_t&>(redirect.flush));
  visit("target", redirect.target);
}

template <class T>
concept Bundle = std::same_as<T, Slot> || std::same_as<T, Fetch> || std::same_as<T, Redirect>;

template <Bundle T>
std::ostream& operator<<(std::ostream& out, const T& bundle) {
  for_each_field(bundle,
                 [&](const char* name, auto value) { out << name << '=' << +value << ' '; });
  return out;
}

template <Bundle T>
void sc_trace(sc_core::sc_trace_file* file, const T& bundle, const std::string& prefix) {
  for_each_field(bundle, [&](const char* name, const auto& value) {
    sc_core::sc_trace(file, value, prefix + "_" + name);
  });
}

}  // namespace n2sim::pipeline
