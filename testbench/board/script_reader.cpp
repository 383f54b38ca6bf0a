#include "testbench/board/script_reader.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "sc_model/platform/devices/store.h"
#include "testbench/board/scan_codes.h"
#include "testbench/board/toml_fields.h"
#include "testbench/board/toml_text.h"

namespace n2sim {
namespace {

using Kind = InputEvent::Kind;

constexpr std::int64_t kVersion = 1;
constexpr Cycle kDefaultHold = 10'000;
constexpr Cycle kLastCycle = 1'000'000'000'000'000'000;

constexpr auto kSettings = std::to_array<std::string_view>({"cycle", "after", "hold", "ps2_port"});
constexpr auto kActions =
    std::to_array<std::string_view>({"press", "release", "tap", "switches", "type", "ps2_press",
                                     "ps2_release", "ps2_tap", "ps2_type", "ps2_bytes"});

bool is_one_of(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

std::string ps2_bytes(const TomlField& action) {
  std::string bytes;
  if (action.name == "ps2_bytes") return bytes += static_cast<char>(action.number(0xff));
  if (action.name == "ps2_type") {
    for (const char character : action.text()) {
      const auto codes = scan_codes_of_character(character);
      if (!codes)
        action.refuse("this text has a character that a US keyboard lacks; use 'ps2_bytes'");
      bytes += *codes;
    }
    return bytes;
  }
  const auto key = scan_codes_of_key(action.text());
  if (!key) action.refuse(R"(no such key; keys have names such as "a", "7", "enter" and "left")");
  if (action.name != "ps2_release") bytes += key->make;
  if (action.name != "ps2_press") bytes += key->release;
  return bytes;
}

class Reader {
 public:
  Reader(const Board& board, Mistakes& mistakes) : board_(board), mistakes_(mistakes) {}

  InputScript read(const TomlField& events) {
    if (!events.value.is_array()) {
      events.refuse(fmt::format("events are a list: write [[{}]], with two brackets", events.name));
    }
    for (const toml::node& event : *events.value.as_array()) {
      mistakes_.attempt([&] {
        if (!event.is_table())
          throw Mistake{event.source().begin,
                        "an event is a table, such as { cycle = 100, tap = 1 }"};
        read_event(*event.as_table());
      });
    }
    if (!mistakes_.any()) check_key_order();
    return InputScript(std::move(events_));
  }

 private:
  struct KeyMove {
    Cycle cycle;
    Kind kind;
    unsigned key;
    toml::source_position at;
  };

  void read_event(const toml::table& event) {
    std::vector<const toml::key*> actions;
    for (const auto& [key, value] : event) {
      if (is_one_of(kActions, key.str())) {
        actions.push_back(&key);
      } else if (!is_one_of(kSettings, key.str())) {
        throw Mistake{key.source().begin,
                      fmt::format("unknown key '{}'; an event takes {}, {}", key.str(),
                                  fmt::join(kSettings, ", "), fmt::join(kActions, ", "))};
      }
    }
    read_time(event);
    if (actions.empty())
      throw Mistake{event.source().begin, fmt::format("this event does nothing; give one of {}",
                                                      fmt::join(kActions, ", "))};
    if (const auto hold = field_of(event, "hold"); hold && !event.contains("tap"))
      hold->refuse("'hold' goes only with 'tap'");
    const auto is_ps2 = [](const toml::key* key) { return key->str().starts_with("ps2"); };
    if (const auto port = field_of(event, "ps2_port");
        port && std::ranges::none_of(actions, is_ps2))
      port->refuse("'ps2_port' goes only with an action of the PS/2 keyboard");

    // A table keeps its keys by name, but they act in the order written.
    std::ranges::sort(actions, [](const toml::key* a, const toml::key* b) {
      return a->source().begin < b->source().begin;
    });
    for (const toml::key* key : actions) read_action({key->str(), *event.get(*key)}, event);
  }

  void read_time(const toml::table& event) {
    const auto cycle = field_of(event, "cycle");
    const auto after = field_of(event, "after");
    if (cycle && after) after->refuse("give 'cycle' or 'after', not both");
    if (!cycle && !after)
      throw Mistake{event.source().begin, "this event has no time; give 'cycle' or 'after'"};
    now_ = cycle ? cycle->number(kLastCycle) : now_ + after->number(kLastCycle - now_);
  }

  void read_action(const TomlField& action, const toml::table& event) {
    if (action.name == "switches") {
      require(board_.switches != 0, "switches", action);
      const auto value = static_cast<Word>(action.number(low_bits(board_.switches)));
      events_.push_back({.cycle = now_, .kind = Kind::switches, .switches = value});
    } else if (action.name == "type") {
      require(board_.has(Device::jtag_uart) || board_.has(Device::epfl_uart), "UART", action);
      events_.push_back({.cycle = now_, .kind = Kind::text, .bytes = action.text()});
    } else if (action.name.starts_with("ps2")) {
      const auto port = field_of(event, "ps2_port");
      InputEvent sent{.cycle = now_, .kind = Kind::ps2};
      if (port) sent.unit = static_cast<unsigned>(port->number(1));
      require(board_.has(sent.unit == 0 ? Device::ps2 : Device::second_ps2), "PS/2 port", action);
      for (const TomlField& item : action.items()) sent.bytes += ps2_bytes(item);
      events_.push_back(std::move(sent));
    } else {
      const auto hold = field_of(event, "hold");
      for (const TomlField& item : action.items())
        read_key(item, hold ? hold->number(kLastCycle) : kDefaultHold);
    }
  }

  void read_key(const TomlField& action, Cycle hold) {
    require(board_.keys != 0, "keys", action);
    const auto key = static_cast<unsigned>(action.number(std::bit_width(board_.keys) - 1));
    require(board_.keys >> key & 1, fmt::format("key {} that a program can read", key), action);
    const auto add = [&](Cycle cycle, Kind kind) {
      events_.push_back({.cycle = cycle, .kind = kind, .unit = key});
      key_moves_.push_back({cycle, kind, key, action.value.source().begin});
    };
    if (action.name != "release") add(now_, Kind::press);
    if (action.name != "press") add(action.name == "tap" ? now_ + hold : now_, Kind::release);
  }

  void require(bool present, std::string_view what, const TomlField& action) const {
    if (!present) action.refuse(fmt::format("the {} board has no {}", board_.name, what));
  }

  // Taps that overlap would otherwise count as one, silently.
  void check_key_order() {
    std::ranges::stable_sort(key_moves_, {}, &KeyMove::cycle);
    Word held = 0;
    for (const KeyMove& move : key_moves_) {
      const bool pressing = move.kind == Kind::press;
      if (pressing == ((held >> move.key & 1) != 0)) {
        const char* problem = pressing ? "is still held" : "is not held";
        const char* cure =
            pressing ? "release it first, or give its tap a shorter 'hold'" : "press it first";
        return mistakes_.add({move.at, fmt::format("key {} {} at cycle {}; {}", move.key, problem,
                                                   move.cycle, cure)});
      }
      held ^= Word{1} << move.key;
    }
  }

  const Board& board_;
  Mistakes& mistakes_;
  Cycle now_ = 0;  // of the event being read
  std::vector<InputEvent> events_;
  std::vector<KeyMove> key_moves_;
};

}  // namespace

InputScript read_input_events(const TomlField& events, const Board& board, Mistakes& mistakes) {
  return Reader(board, mistakes).read(events);
}

InputScript parse_input_script(std::string_view text, const std::string& file, const Board& board) {
  const std::string document = as_toml_text(text, file);
  Mistakes mistakes(document, file);
  InputScript script;
  mistakes.attempt([&] {
    const toml::table root = toml::parse(document);
    const auto version = field_of(root, "version");
    if (!version)
      throw Mistake{{1, 1}, fmt::format("a script must begin with 'version = {}'", kVersion)};
    if (version->value.value_exact<std::int64_t>() != kVersion)
      version->refuse(fmt::format("only scripts of version {} can be read", kVersion));
    for (const auto& [key, value] : root) {
      if (key == "version" || key == "event") continue;
      mistakes.add({key.source().begin,
                    fmt::format("unknown key '{}'; a script holds 'version' and [[event]] tables",
                                key.str())});
    }
    if (const auto events = field_of(root, "event"))
      script = read_input_events(*events, board, mistakes);
  });
  mistakes.throw_if_any();
  return script;
}

}  // namespace n2sim
