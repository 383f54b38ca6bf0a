// EPFL's UART. The game labs have a random number generator in place of its first register, so
// that is what a program finds there until it uses the UART as one.
#pragma once

#include "sc_model/platform/devices/uart_line.h"

namespace n2sim {

class EpflUart {
 public:
  Word read(unsigned index, UartLine line) {
    if (index == kReceive) return receive(line);
    is_uart_ = true;
    if (index != kStatus) return index == kControl ? enables_ : 0;
    // Sending never has to wait, so only a program that wants input looks twice.
    if (status_seen_) line.ask();
    status_seen_ = true;
    return status(line.has_input());
  }

  void write(unsigned index, Store store, UartLine line) {
    is_uart_ = true;
    status_seen_ = false;
    if (index == kTransmit) line.send(store);
    if (index == kControl) enables_ = store.over(enables_) & (kReceived | kCanSend);
  }

  bool armed() const { return enables_ & kReceived; }
  bool irq(bool has_input) const { return status(has_input) & enables_; }

 private:
  enum Register : unsigned { kReceive, kTransmit, kStatus, kControl };
  enum Status : Word { kReceived = 1, kCanSend = 2 };

  static Word status(bool has_input) { return bits_if(has_input, kReceived) | kCanSend; }

  Word receive(UartLine line) {
    status_seen_ = false;
    if (line.has_input()) return received_ = line.take();
    if (is_uart_) return received_;
    random_ ^= random_ << 13;  // Marsaglia's xorshift32
    random_ ^= random_ >> 17;
    random_ ^= random_ << 5;
    return random_;
  }

  Word enables_ = 0;
  Word received_ = 0;
  bool is_uart_ = false;
  bool status_seen_ = false;
  Word random_ = 2463534242;
};

}  // namespace n2sim
