// All of a board's devices as one plain, copyable value. Time is the core's cycle count, and
// nothing is polled: state changes only on an access or at next_event().
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sc_model/platform/board.h"
#include "sc_model/platform/console.h"

namespace n2sim {

class Devices {
 public:
  explicit Devices(const Board& board);

  // `address` is a multiple of 4, and `now` never goes back. Both fail only if the address is in
  // no device block; an offset in a block that is not modelled reads 0 and ignores writes.
  std::optional<Word> read(Address address, unsigned byteenable, Cycle now, Console& console);
  bool write(Address address, Word data, unsigned byteenable, Cycle now, Console& console);

  // Applies all that is due up to and including `now`, and takes in newly typed text.
  void advance(Cycle now, Console& console);
  // The first cycle at which advance() may change irq(), or kNever. Cheap, as is irq().
  Cycle next_event() const;
  Word irq() const;

  // What becomes of a program that does nothing more but wait for the lines in `enabled`.
  enum class Outlook {
    interrupt_will_come,  // from a timer or the script, or it is there already
    needs_terminal,       // only typed text could raise one, and the terminal is open
    needs_absent_input,   // a key, PS/2 or UART interrupt is armed, but no input is left
    nothing_armed,
  };
  Outlook outlook(Word enabled, const Console& console) const;

  // The first access to an offset that is not modelled.
  std::optional<Address> first_unmodelled_access() const;
};

}  // namespace n2sim
