// All of a board's devices as one plain, copyable value. Time is the core's cycle count, and
// nothing is polled: state changes only on an access or at next_event().
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sc_model/platform/address_decoder.h"
#include "sc_model/platform/board.h"
#include "sc_model/platform/console.h"
#include "sc_model/platform/devices/epfl_timer.h"
#include "sc_model/platform/devices/epfl_uart.h"
#include "sc_model/platform/devices/interval_timer.h"
#include "sc_model/platform/devices/jtag_uart.h"
#include "sc_model/platform/devices/keys.h"
#include "sc_model/platform/devices/output_port.h"
#include "sc_model/platform/devices/ps2_port.h"
#include "sc_model/platform/devices/video_controller.h"
#include "sc_model/platform/input_script.h"

namespace n2sim {

// EPFL's LEDs: a byte for each column from the left, with bit 0 at the top.
inline constexpr unsigned kLedMatrixColumns = 12;
inline constexpr unsigned kLedMatrixRows = 8;
inline constexpr unsigned kLedMatrixWords = 3;

class Devices {
 public:
  explicit Devices(const Board& board, InputScript script = {});

  // `address` is a multiple of 4, and `now` never goes back. Both fail only if the address is in
  // no device block; an offset in a block that is not modelled reads 0 and ignores writes.
  // A read gives the whole register, whatever its byteenable.
  std::optional<Word> read(Address address, unsigned /*byteenable*/, Cycle now, Console& console) {
    // Inline, because g++ returns an optional through memory, which stalls a polling loop.
    const auto* selected = begin_access(address, now, console);
    if (selected == nullptr) return std::nullopt;
    return read_register(*selected, now, console);
  }
  bool write(Address address, Word data, unsigned byteenable, Cycle now, Console& console);

  // Applies all that is due up to and including `now`, and takes in newly typed text.
  void advance(Cycle now, Console& console);
  // The first cycle at which advance() may change irq(), or kNever. Cheap, as is irq().
  Cycle next_event() const { return next_event_; }
  Word irq() const { return irq_; }

  // What becomes of a program that does nothing more but wait for the lines in `enabled`.
  enum class Outlook {
    interrupt_will_come,  // from a timer or the script, or it is there already
    needs_terminal,       // only typed text could raise one, and the terminal is open
    needs_absent_input,   // a key, PS/2 or UART interrupt is armed, but no input is left
    nothing_armed,
  };
  Outlook outlook(Word enabled, const Console& console) const;

  // The first access to an offset that is not modelled.
  std::optional<Address> first_unmodelled_access() const { return first_unmodelled_; }

  // What someone looking at the board sees.
  const Board& board() const { return fixed_->board; }
  bool touched(Device device) const { return touched_[static_cast<std::size_t>(device)]; }
  Word red_leds() const { return red_leds_.read(); }
  Word green_leds() const { return green_leds_.read(); }
  Word hex_segments(unsigned digit) const { return hex_[digit / 4].read() >> digit % 4 * 8 & 0xff; }
  Word led_matrix_word(unsigned index) const { return epfl_leds_[index].read(); }
  bool led_matrix_lit(unsigned column, unsigned row) const {
    return led_matrix_word(column / 4) >> (column % 4 * 8 + row) & 1;
  }
  std::optional<FrameFormat> shown_pixels() const { return pixels_.shown(); }
  std::optional<FrameFormat> shown_characters() const { return characters_.shown(); }
  std::size_t events_left() const { return fixed_->script.events().size() - played_; }

 private:
  struct Fixed {
    Board board;
    AddressDecoder decoder;
    InputScript script;
  };

  const AddressDecoder::Selection* begin_access(Address address, Cycle now, Console& console) {
    const auto* selected = fixed_->decoder.select(address);
    if (selected == nullptr) return nullptr;
    if (now >= next_event_) advance(now, console);
    touched_[static_cast<std::size_t>(selected->device)] = true;
    if (selected->device == Device::none && !first_unmodelled_) first_unmodelled_ = address;
    return selected;
  }

  Word read_register(const AddressDecoder::Selection& selected, Cycle now, Console& console);
  void play(const InputEvent& event, Console& console);
  void settle(Console& console);
  void schedule();
  Word line(Device device) const { return fixed_->decoder.line(device); }
  Word armed_uart_lines() const;
  Word scripted_lines() const;
  UartLine uart_line(Console& console) const { return {console, script_will_type_}; }

  std::shared_ptr<const Fixed> fixed_;
  Cycle next_event_ = kNever;
  Word irq_ = 0;
  std::size_t played_ = 0;
  bool script_will_type_;
  std::array<bool, kDeviceCount + 1> touched_{};
  std::optional<Address> first_unmodelled_;

  OutputPort red_leds_;
  OutputPort green_leds_;
  std::array<OutputPort, 2> hex_;
  Word switches_ = 0;
  Keys keys_;
  std::array<Ps2Port, 2> ps2_;
  JtagUart jtag_uart_;
  std::array<IntervalTimer, 2> timers_;
  VideoController pixels_;
  VideoController characters_;
  // Three words of LEDs, then their brightness.
  std::array<OutputPort, 4> epfl_leds_{OutputPort(), OutputPort(), OutputPort(),
                                       OutputPort(8, 0x0f)};
  EpflUart epfl_uart_;
  EpflTimer epfl_timer_;
};

}  // namespace n2sim
