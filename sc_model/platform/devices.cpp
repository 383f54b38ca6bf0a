#include "sc_model/platform/devices.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace n2sim {
namespace {

using Kind = InputEvent::Kind;

// The width of the port that drives the four digits from `first` on.
unsigned hex_port_width(const Board& board, unsigned first) {
  return 8 * (std::clamp(board.hex_digits, first, first + 4) - first);
}

}  // namespace

Devices::Devices(const Board& board, InputScript script)
    : fixed_(std::make_shared<Fixed>(Fixed{board, AddressDecoder(board), std::move(script)})),
      script_will_type_(fixed_->script.still_holds(0, Kind::text)),
      red_leds_(board.red_leds),
      green_leds_(board.green_leds),
      hex_{OutputPort(hex_port_width(board, 0)), OutputPort(hex_port_width(board, 4))},
      keys_(board),
      timers_{IntervalTimer(board.clock_hz), IntervalTimer(board.clock_hz)},
      pixels_(board.pixels, board.clock_hz),
      characters_(board.characters, board.clock_hz) {
  schedule();
}

// In both directions, an access that cannot move an interrupt line or an event returns at once.
Word Devices::read_register(const AddressDecoder::Selection& selected, Cycle now,
                            Console& console) {
  const unsigned index = selected.index;
  Word value = 0;
  bool armed = false;
  switch (selected.device) {
    case Device::red_leds: return red_leds_.read();
    case Device::green_leds: return green_leds_.read();
    case Device::hex_low: return hex_[0].read();
    case Device::hex_high: return hex_[1].read();
    case Device::switches: return switches_;
    case Device::keys: return keys_.read(index);
    case Device::timer: return timers_[0].read(index, now);
    case Device::second_timer: return timers_[1].read(index, now);
    case Device::pixel_controller: return pixels_.read(index);
    case Device::character_controller: return characters_.read(index);
    case Device::epfl_leds: return epfl_leds_[index].read();
    case Device::epfl_timer: return epfl_timer_.read(index, now);
    case Device::epfl_buttons: return keys_.read_epfl(index);
    case Device::none: return 0;

    case Device::ps2:
    case Device::second_ps2: {
      Ps2Port& port = ps2_[selected.device == Device::second_ps2];
      value = port.read(index);
      armed = port.armed();
      break;
    }
    case Device::jtag_uart:
      value = jtag_uart_.read(index, uart_line(console));
      armed = jtag_uart_.armed();
      break;
    case Device::epfl_uart:
      value = epfl_uart_.read(index, uart_line(console));
      armed = epfl_uart_.armed();
      break;
  }
  if (armed) settle(console);
  return value;
}

bool Devices::write(Address address, Word data, unsigned byteenable, Cycle now, Console& console) {
  const auto* selected = begin_access(address, now, console);
  if (selected == nullptr) return false;
  const unsigned index = selected->index;
  const Store store{data, lane_mask(byteenable)};
  switch (selected->device) {
    case Device::red_leds: red_leds_.write(store); return true;
    case Device::green_leds: green_leds_.write(store); return true;
    case Device::hex_low: hex_[0].write(store); return true;
    case Device::hex_high: hex_[1].write(store); return true;
    case Device::epfl_leds: epfl_leds_[index].write(store); return true;
    case Device::switches:
    case Device::none: return true;

    case Device::keys: keys_.write(index, store, selected->edge_clear); break;
    case Device::ps2: ps2_[0].write(index, store); break;
    case Device::second_ps2: ps2_[1].write(index, store); break;
    case Device::jtag_uart: jtag_uart_.write(index, store, uart_line(console)); break;
    case Device::timer: timers_[0].write(index, store, now); break;
    case Device::second_timer: timers_[1].write(index, store, now); break;
    case Device::pixel_controller: pixels_.write(index, store, now); break;
    case Device::character_controller: characters_.write(index, store, now); break;
    case Device::epfl_uart: epfl_uart_.write(index, store, uart_line(console)); break;
    case Device::epfl_timer: epfl_timer_.write(index, store, now); break;
    case Device::epfl_buttons: keys_.write_epfl(index); break;
  }
  settle(console);
  return true;
}

void Devices::advance(Cycle now, Console& console) {
  const std::vector<InputEvent>& events = fixed_->script.events();
  while (played_ < events.size() && events[played_].cycle <= now) play(events[played_++], console);
  for (IntervalTimer& timer : timers_) timer.catch_up(now);
  epfl_timer_.catch_up(now);
  pixels_.catch_up(now);
  characters_.catch_up(now);
  settle(console);
}

void Devices::play(const InputEvent& event, Console& console) {
  switch (event.kind) {
    case Kind::press: keys_.move(event.unit, KeyEdge::press); break;
    case Kind::release: keys_.move(event.unit, KeyEdge::release); break;
    case Kind::switches: switches_ = event.switches & low_bits(board().switches); break;
    case Kind::ps2: ps2_.at(event.unit).receive(event.bytes); break;
    case Kind::text:
      console.type(event.bytes);
      script_will_type_ = fixed_->script.still_holds(played_, Kind::text);
      break;
  }
}

void Devices::settle(Console& console) {
  const bool has_input = console.available() != 0;
  irq_ = bits_if(timers_[0].counter().irq(), line(Device::timer)) |
         bits_if(timers_[1].counter().irq(), line(Device::second_timer)) |
         bits_if(epfl_timer_.counter().irq(), line(Device::epfl_timer)) |
         bits_if(keys_.irq(), line(Device::keys) | line(Device::epfl_buttons)) |
         bits_if(ps2_[0].irq(), line(Device::ps2)) |
         bits_if(ps2_[1].irq(), line(Device::second_ps2)) |
         bits_if(jtag_uart_.irq(has_input), line(Device::jtag_uart)) |
         bits_if(epfl_uart_.irq(has_input), line(Device::epfl_uart));
  if (armed_uart_lines() != 0) uart_line(console).ask();
  schedule();
}

void Devices::schedule() {
  const Cycle scripted = events_left() != 0 ? fixed_->script.events()[played_].cycle : kNever;
  next_event_ =
      std::min({scripted, timers_[0].counter().next_irq(), timers_[1].counter().next_irq(),
                epfl_timer_.counter().next_irq(), pixels_.next_swap(), characters_.next_swap()});
}

Word Devices::armed_uart_lines() const {
  return bits_if(jtag_uart_.armed(), line(Device::jtag_uart)) |
         bits_if(epfl_uart_.armed(), line(Device::epfl_uart));
}

// The lines that the rest of the script will raise, if the program changes nothing.
Word Devices::scripted_lines() const {
  const auto will_come = [&](Kind kind, unsigned unit) {
    return fixed_->script.still_holds(played_, kind, unit);
  };
  Word lines = bits_if(script_will_type_, armed_uart_lines()) |
               bits_if(ps2_[0].armed() && will_come(Kind::ps2, 0), line(Device::ps2)) |
               bits_if(ps2_[1].armed() && will_come(Kind::ps2, 1), line(Device::second_ps2));
  const Kind edge = keys_.captured_edge() == KeyEdge::press ? Kind::press : Kind::release;
  for (Word keys = keys_.armed(); keys != 0; keys &= keys - 1) {
    if (will_come(edge, std::countr_zero(keys)))
      lines |= line(Device::keys) | line(Device::epfl_buttons);
  }
  return lines;
}

Devices::Outlook Devices::outlook(Word enabled, const Console& console) const {
  const Word timed =
      bits_if(timers_[0].counter().next_irq() != kNever, line(Device::timer)) |
      bits_if(timers_[1].counter().next_irq() != kNever, line(Device::second_timer)) |
      bits_if(epfl_timer_.counter().next_irq() != kNever, line(Device::epfl_timer));
  const Word uarts = armed_uart_lines();
  if (enabled & (irq_ | timed | bits_if(console.available() != 0, uarts)) ||
      enabled & scripted_lines())
    return Outlook::interrupt_will_come;
  if ((enabled & uarts) && !console.input_closed()) return Outlook::needs_terminal;

  const Word inputs = uarts |
                      bits_if(keys_.armed(), line(Device::keys) | line(Device::epfl_buttons)) |
                      bits_if(ps2_[0].armed(), line(Device::ps2)) |
                      bits_if(ps2_[1].armed(), line(Device::second_ps2));
  return (enabled & inputs) != 0 ? Outlook::needs_absent_input : Outlook::nothing_armed;
}

}  // namespace n2sim
