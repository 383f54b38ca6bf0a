#include "testbench/user_core/port_map.h"

#include "testbench/board/toml_fields.h"
#include "testbench/board/toml_text.h"

namespace n2sim::user_core {
namespace {

constexpr std::uint64_t kMapVersion = 1;

class MapReader {
 public:
  MapReader(std::string_view text, const std::string& name, bool built_in)
      : text_(text), name_(name), built_in_(built_in), mistakes_(text, name) {}

  PortMap read() {
    mistakes_.attempt([&] { read_root(toml::parse(text_)); });
    mistakes_.throw_if_any();
    map_.name = name_;
    return std::move(map_);
  }

 private:
  template <class Read>
  void for_each_field(const toml::table& table, Read read) {
    for (const auto& [key, value] : table) {
      mistakes_.attempt([&, &key = key, &value = value] { read(TomlField{key.str(), value}); });
    }
  }

  static const toml::table& table_of(const TomlField& field) {
    if (!field.value.is_table()) field.refuse(fmt::format("write [{}] as a table", field.name));
    return *field.value.as_table();
  }

  static bool flag(const TomlField& field) {
    if (!field.value.is_boolean())
      field.refuse(fmt::format("'{}' takes true or false", field.name));
    return field.value.as_boolean()->get();
  }

  void read_root(const toml::table& root) {
    const auto version = field_of(root, "version");
    if (!version) throw Mistake{{1, 1}, "a port map starts with version = 1"};
    if (version->value.value<std::uint64_t>() != kMapVersion) {
      version->refuse(fmt::format("this n2sim reads port maps of version {}", kMapVersion));
    }
    if (const auto base = field_of(root, "preset")) {
      if (preset_text(base->text()).empty()) {
        base->refuse(fmt::format("the presets are {}", fmt::join(kPresetNames, ", ")));
      }
      map_ = preset(base->text());
    }
    for_each_field(root, [&](const TomlField& field) { read_top(field); });
    if (!mistakes_.any()) check_complete(root);
  }

  void read_top(const TomlField& field) {
    const std::string_view key = field.name;
    if (key == "version" || key == "preset" || read_port(field, kClock, kBreakVector)) return;
    if (key == "bus" || key == "instruction" || key == "data") return read_bus(field);
    if (key == "retirement") return read_retirement(field);
    if (key == "tie") {
      return for_each_field(table_of(field), [&](const TomlField& tie) {
        map_.ties.emplace_back(port_name(tie, tie.name), tie.number(~Word{0}));
      });
    }
    if (key == "board") {
      map_.board = field.text() == "epfl" ? &roomy_epfl_board() : board_named(field.text());
      if (map_.board == nullptr) field.refuse("there is no such board (see --board in --help)");
    } else if (key == "hang_cycles") {
      map_.hang_cycles = field.number(1'000'000, 20);
    } else if (key == "combinational") {
      map_.combinational = flag(field);
    } else if (key == "registers_start_at_zero") {
      map_.registers_start_at_zero = flag(field);
    } else if (key == "break_stops") {
      map_.break_stops = flag(field);
    } else if (key == "extra_loads") {
      map_.extra_loads = flag(field);
    } else if (key == "interrupts_after_fetch") {
      map_.interrupts_after_fetch = flag(field);
    } else {
      refuse_key(field, kClock, kBreakVector,
                 ", preset, board, hang_cycles, combinational, registers_start_at_zero, "
                 "break_stops, extra_loads, interrupts_after_fetch, and the tables bus, "
                 "instruction, data, retirement and tie");
    }
  }

  void read_bus(const TomlField& table) {
    const unsigned count = table.name == "bus" ? 1 : 2;
    if (map_.bus_count != 0 && map_.bus_count != count) {
      table.refuse("a core has either one [bus], or both [instruction] and [data]");
    }
    map_.bus_count = count;
    const unsigned bus = table.name == "data" ? 1 : 0;
    const Role first = on_bus(bus, kAddress);
    const Role last = on_bus(bus, count == 1 ? kFetch : bus == 1 ? kByteEnable : kReadValid);
    BusFormat& format = map_.buses.at(bus);
    for_each_field(table_of(table), [&](const TomlField& field) {
      if (read_port(field, first, last)) return;
      if (field.name == "latency") {
        format.latency = field.number(BusFormat::kMaxLatency);
      } else if (field.name == "address_bits") {
        format.address_bits = field.number(32, info(kAddress).least_bits);
      } else if (field.name == "word_addresses") {
        format.word_addresses = flag(field);
      } else {
        refuse_key(field, first, last, ", latency, address_bits, word_addresses");
      }
    });
  }

  void read_retirement(const TomlField& table) {
    for_each_field(table_of(table), [&](const TomlField& field) {
      if (!read_port(field, kRetireValid, kRetireCause))
        refuse_key(field, kRetireValid, kRetireCause, "");
    });
  }

  bool read_port(const TomlField& field, Role first, Role last) {
    for (unsigned role = first; role <= last; ++role) {
      if (info(Role{role}).key != field.name) continue;
      PortName& port = map_.ports.at(role);
      port = field.value.value_exact<bool>() == false ? PortName{} : port_name(field, field.text());
      if (port.active_low && info(Role{role}).most_bits > 4 && role != kIrq) {
        field.refuse(fmt::format("'{}' cannot be active low", field.name));
      }
      if (role == kAddress || role == on_bus(1, kAddress))
        renamed_address(role == kAddress ? 0 : 1);
      return true;
    }
    return false;
  }

  // A preset's width is that of the preset's own port. Keys are read in alphabetical order, so an
  // `address_bits` beside this still holds.
  void renamed_address(unsigned bus) { map_.buses.at(bus).address_bits = 0; }

  PortName port_name(const TomlField& field, std::string_view text) const {
    PortName port{.active_low = text.starts_with('!'), .optional = text.ends_with('?')};
    if (port.active_low) text.remove_prefix(1);
    if (port.optional) text.remove_suffix(1);
    if (text.empty()) field.refuse("the port's name is missing");
    port.name = text;
    if (!built_in_) port.place = {.file = name_, .line = field.value.source().begin.line};
    return port;
  }

  [[noreturn]] static void refuse_key(const TomlField& field, Role first, Role last,
                                      std::string_view others) {
    std::vector<std::string_view> keys;
    for (unsigned role = first; role <= last; ++role) keys.push_back(info(Role{role}).key);
    field.refuse(fmt::format("'{}' means nothing here; the keys are {}{}", field.name,
                             fmt::join(keys, ", "), others));
  }

  void check_complete(const toml::table& root) {
    const auto need = [&](std::string_view table, std::initializer_list<Role> roles,
                          unsigned bus = 0) {
      const toml::node* node = root.get(table);
      for (const Role role : roles) {
        if (!map_.ports.at(on_bus(bus, role)).name.empty()) continue;
        mistakes_.add({node != nullptr ? node->source().begin : toml::source_position{1, 1},
                       fmt::format("{} needs '{}', the port of {}",
                                   table.empty() ? "the map" : fmt::format("[{}]", table),
                                   info(role).key, info(role).meaning)});
      }
    };
    need("", {kClock, kReset});
    if (map_.bus_count == 2) {
      need("instruction", {kAddress, kReadData});
      need("data", {kAddress, kReadData, kWrite, kWriteData}, 1);
    } else {
      need("bus", {kAddress, kReadData, kWrite, kWriteData});
    }
    if (root.contains("retirement") && root["retirement"]["valid"].value_exact<bool>() != false) {
      need("retirement", {kRetireValid, kRetirePc, kRetireRegister, kRetireValue});
    }
  }

  std::string_view text_;
  std::string name_;
  bool built_in_;
  Mistakes mistakes_;
  PortMap map_;
};

}  // namespace

PortMap preset(std::string_view name) {
  return MapReader(preset_text(name), std::string(name), true).read();
}

PortMap parse_port_map(std::string_view bytes, const std::string& file) {
  return MapReader(as_toml_text(bytes, file), file, false).read();
}

}  // namespace n2sim::user_core
