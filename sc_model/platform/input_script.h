// What is done to a board's inputs, and when. It never changes, so copies of Devices share it.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "sc_model/isa/types.h"

namespace n2sim {

struct InputEvent {
  enum class Kind { press, release, switches, text, ps2 };

  Cycle cycle = 0;
  Kind kind = Kind::press;
  unsigned unit = 0;  // which key, or which PS/2 port
  Word switches = 0;
  std::string bytes;  // for the UART or a PS/2 port; not empty
};

class InputScript {
 public:
  InputScript() = default;
  // Events of one cycle keep their order. Each key's presses and releases must alternate.
  explicit InputScript(std::vector<InputEvent> events);

  const std::vector<InputEvent>& events() const { return events_; }
  // Whether any but the first `played` events is of this kind and unit.
  bool still_holds(std::size_t played, InputEvent::Kind kind, unsigned unit = 0) const;

 private:
  std::vector<InputEvent> events_;
  std::map<std::pair<InputEvent::Kind, unsigned>, std::size_t> last_index_;
};

}  // namespace n2sim
