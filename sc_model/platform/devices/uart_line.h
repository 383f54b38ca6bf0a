// A UART's wire to the console, whose queue serves as the receive FIFO.
#pragma once

#include "sc_model/platform/console.h"
#include "sc_model/platform/devices/store.h"

namespace n2sim {

struct UartLine {
  Console& console;
  bool script_will_type = false;

  bool has_input() const { return console.available() != 0; }
  Word take() const { return static_cast<unsigned char>(console.take()); }

  void send(Store store) const {
    const auto character = static_cast<char>(store.data);
    if (store.has_low_byte()) console.print({&character, 1});
  }

  // The terminal has its turn after the script, so the host's timing cannot mix the two.
  void ask() const {
    if (!script_will_type) console.ask_for_input();
  }
};

}  // namespace n2sim
