// What a case is given and what it expects.
#include "app/grade/answers.h"
#include "app/grade/lab_fields.h"
#include "assembler/source/text.h"
#include "sc_model/platform/memory.h"

namespace n2sim::grade {
namespace {

constexpr Word kMostSpace = Word{1} << 20;
constexpr std::uint64_t kMostPrograms = 1'000'000;

bool is_label(std::string_view text) {
  return !text.empty() && assembly::is_name_start(text[0]) &&
         std::ranges::all_of(text, assembly::is_name_part);
}

std::string label_of(F field, std::string_view text) {
  if (!is_label(text)) field.refuse(fmt::format("'{}' cannot be the name of a label", text));
  return std::string(text);
}

Value address_of(F field, std::string_view text) {
  if (const auto number = number_in(text)) return {"", *number};
  const std::size_t sign = std::min(text.find_first_of("+-"), text.size());
  const std::string_view symbol = assembly::trim(text.substr(0, sign));
  const std::optional<Word> offset = sign == text.size() ? 0 : number_in(text.substr(sign));
  if (!is_label(symbol) || !offset) {
    field.refuse(
        fmt::format(R"('{}' is not an address such as "list", "list+8" or "0x1000")", text));
  }
  return {std::string(symbol), *offset};
}

Value value_of(F field, unsigned width = 4) {
  if (field.value.is_string() && width == 4) return address_of(field, field.text());
  const std::int64_t count = std::int64_t{1} << 8 * width;
  const auto number = field.value.value_exact<std::int64_t>();
  if (!number || *number < -count / 2 || *number >= count) {
    field.refuse(fmt::format("'{}' takes whole numbers from {} to {}{}", field.name, -count / 2,
                             count - 1, width == 4 ? ", or addresses in quotes" : ""));
  }
  return {"", static_cast<Word>(*number & (count - 1))};
}

Contents values_of(F field, unsigned width) {
  Contents contents{.width = width};
  for (const TomlField& item : field.items()) contents.values.push_back(value_of(item, width));
  return contents;
}

const std::string& any_text(F field) {
  if (!field.value.is_string()) field.refuse(fmt::format("'{}' takes text in quotes", field.name));
  return field.value.as_string()->get();
}

Contents text_of(F field) {
  Contents contents{.width = 1, .is_text = true};
  for (const char c : any_text(field) + '\0')
    contents.values.push_back({"", static_cast<std::uint8_t>(c)});
  return contents;
}

std::vector<TomlField> entries_of(F field) {
  std::vector<TomlField> entries;
  for (const auto& [key, value] : table_of(field)) entries.push_back({key.str(), value});
  return entries;
}

Contents contents_of(F field, bool may_be_space) {
  if (!field.value.is_table()) return values_of(field, 4);
  if (const std::vector<TomlField> forms = entries_of(field); forms.size() == 1) {
    const TomlField& form = forms[0];
    if (form.name == "halves") return values_of(form, 2);
    if (form.name == "bytes") return values_of(form, 1);
    if (form.name == "text") return text_of(form);
    if (form.name == "space" && may_be_space)
      return {.space = static_cast<Word>(form.number(kMostSpace))};
  }
  field.refuse(fmt::format("'{}' takes words, or a table with one of halves, bytes, text{}",
                           field.name, may_be_space ? ", space" : ""));
}

std::vector<Block> blocks_of(F field, const Board& board, bool may_be_space) {
  std::vector<Block> blocks;
  for (const TomlField& entry : entries_of(field)) {
    if (field.name == "data") label_of(entry, entry.name);
    const auto& [name, place, contents] = blocks.emplace_back(
        std::string(entry.name), address_of(entry, entry.name), contents_of(entry, may_be_space));
    if (place.symbol.empty() && !Memory(board.ram).contains(place.offset, contents.size()))
      entry.refuse(fmt::format("{} is not in this board's RAM", name));
  }
  return blocks;
}

std::map<Reg, Value> registers_of(F field, std::initializer_list<Reg> refused) {
  std::map<Reg, Value> values;
  for (const TomlField& entry : entries_of(field)) {
    const Reg reg = register_of(entry, entry.name);
    if (std::ranges::count(refused, reg) != 0) {
      entry.refuse(fmt::format("{} cannot be given a value here", name(reg)));
    }
    if (!values.emplace(reg, value_of(entry)).second) entry.refuse("this register is named twice");
  }
  return values;
}

Measures bounds_of(F field, std::size_t kinds, Mistakes& mistakes) {
  Measures bounds;
  Keys keys;
  for (std::size_t i = 0; i < kinds; ++i) {
    keys.emplace_back(kMeasureNames.at(i),
                      [&, i](F f) { bounds[static_cast<Measure>(i)] = f.number(kMostCycles); });
  }
  read_keys(table_of(field), keys, fmt::format("'{}'", field.name), mistakes);
  return bounds;
}

Keys::value_type findings_key(Expected& expect) {
  return {
      "findings", [&](F f) {
        for (const TomlField& item : f.items()) {
          expect.findings.emplace_back(kFindingKindNames.at(choice_of(item, kFindingKindNames)));
        }
      }};
}

Keys expectation_keys(Expected& expect, const Board& board) {
  const auto require = [](F f, std::size_t count) {
    if (count == 0) f.refuse(fmt::format("this board has no '{}'", f.name));
  };
  const auto lamps = [&expect, require](std::size_t most, unsigned width) {
    return [&expect, require, most, width](F f) {
      require(f, most);
      std::vector<Word>& words = expect.lamps[std::string(f.name)];
      for (const TomlField& item : f.items()) words.push_back(item.number((1ULL << width) - 1));
      if (words.size() > most) f.refuse(fmt::format("'{}' takes at most {}", f.name, most));
    };
  };
  return {
      {"registers", [&](F f) { expect.registers = registers_of(f, {Reg::zero}); }},
      {"memory", [&](F f) { expect.memory = blocks_of(f, board, false); }},
      {"output", [&](F f) { expect.output = any_text(f); }},
      {"red_leds", lamps(board.red_leds != 0 ? 1 : 0, board.red_leds)},
      {"green_leds", lamps(board.green_leds != 0 ? 1 : 0, board.green_leds)},
      {"hex_segments", lamps(board.hex_digits, 8)},
      {"led_matrix", lamps(board.has(Device::epfl_leds) ? 3 : 0, 32)},
      {"hex_text",
       [&, require](F f) {
         require(f, board.hex_digits);
         expect.hex_text = any_text(f);
       }},
      {"calls",
       [&](F f) {
         for (F entry : entries_of(f))
           expect.calls[label_of(entry, entry.name)] = entry.number(kMostCycles);
       }},
      findings_key(expect),
  };
}

std::size_t smaller_case(F field, const Case& test, const std::vector<Case>& earlier) {
  if (!field.value.is_string())
    field.refuse("'constant_stack' takes the name of an earlier, smaller case");
  const auto found = std::ranges::find(earlier, field.text(), &Case::name);
  if (found == earlier.end() || found->kind != Case::Kind::program) {
    field.refuse("no earlier case that runs a program has this name");
  }
  if (found->hidden && !test.hidden) field.refuse("feedback would give that hidden case away");
  return found - earlier.begin();
}

Keys::value_type input_key(Case& test, Mistakes& mistakes) {
  return {"input",
          [&](F f) { test.setup.script = read_input_events(f, *test.setup.board, mistakes); }};
}

Keys program_keys(Case& test, const std::vector<Case>& earlier, Mistakes& mistakes) {
  return {
      {"call", [&](F f) { test.call = label_of(f, f.text()); }},
      {"registers",
       [&](F f) {
         test.registers = test.call.empty() ? registers_of(f, {Reg::zero})
                                            : registers_of(f, {Reg::zero, Reg::sp, Reg::ra});
       }},
      {"stack",
       [&](F f) {
         if (test.call.empty()) f.refuse("'stack' goes only with 'call'");
         test.stack = values_of(f, 4).values;
       }},
      {"data", [&](F f) { test.data = blocks_of(f, *test.setup.board, true); }},
      {"memory", [&](F f) { test.memory = blocks_of(f, *test.setup.board, true); }},
      input_key(test, mistakes),
      {"run_for",
       [&](F f) {
         if (!test.call.empty()) f.refuse("'run_for' does not go with 'call', which must return");
         test.run_for = f.number(kMostCycles, 1);
       }},
      {"expect",
       [&](F f) {
         read_keys(table_of(f), expectation_keys(test.expect, *test.setup.board), "'expect'",
                   mistakes);
       }},
      {"max", [&](F f) { test.max = bounds_of(f, kMeasureNames.size(), mistakes); }},
      {"min", [&](F f) { test.min = bounds_of(f, kMeasureNames.size(), mistakes); }},
      {"recursion",
       [&](F f) {
         test.recursion = f.number(kMostCycles, 2);
         if (!test.expect.findings.empty()) f.refuse("'recursion' needs a result, not a finding");
       }},
      {"constant_stack", [&](F f) { test.constant_stack = smaller_case(f, test, earlier); }},
  };
}

std::string answer_of(F field) {
  if (const auto number = field.value.value_exact<std::int64_t>()) {
    value_of(field);  // refuses one of more than 32 bits
    return std::to_string(*number);
  }
  if (const auto decimal = field.value.value_exact<double>()) return fmt::format("{}", *decimal);
  if (!can_be_written(field.text())) field.refuse("an answer is one line of text, with no #");
  return field.text();
}

Keys question_keys(Case& test) {
  return {{"question", [&](F f) { test.question = label_of(f, f.text()); }},
          {"answer", [&](F f) {
             for (const TomlField& item : f.items()) test.answers.push_back(answer_of(item));
           }}};
}

}  // namespace

Keys keys_of_kind(Case& test, const std::vector<Case>& earlier, const Path& folder,
                  Mistakes& mistakes) {
  if (test.kind == Case::Kind::program) return program_keys(test, earlier, mistakes);
  if (test.kind == Case::Kind::question) return question_keys(test);
  if (test.kind == Case::Kind::fuzz)
    return {{"fuzz", [&](F f) { test.fuzz = f.number(kMostPrograms, 1); }}};
  return {
      {"cosim",
       [&](F f) {
         test.cosim = paths_of(f, folder);
         if (test.cosim.empty()) f.refuse("'cosim' takes the files of a program");
       }},
      input_key(test, mistakes),
      {"max", [&](F f) { test.max = bounds_of(f, 1, mistakes); }},
      {"expect",
       [&](F f) {
         read_keys(table_of(f), {findings_key(test.expect)}, "'expect' of a cosim case", mistakes);
       }},
  };
}

}  // namespace n2sim::grade
