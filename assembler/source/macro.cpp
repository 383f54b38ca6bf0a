#include "assembler/source/macro.h"

#include <fmt/core.h>

#include <algorithm>

namespace n2sim::assembly {
namespace {

// Quotes around an argument are not part of it, and two in a row stand for one.
std::string take_quoted_argument(Cursor& text) {
  std::string argument;
  for (bool more = true; more;) {
    const std::string_view rest = text.rest();
    const std::string_view literal = text.take(literal_length(rest));
    argument += literal.substr(1, literal.size() - (literal.ends_with('"') ? 2 : 1));
    more = rest.substr(literal.size()).starts_with('"');
    if (more) argument += '"';
  }
  return argument;
}

// In squeezed text, an argument ends at a comma, or at a space outside brackets.
std::string take_argument(Cursor& text) {
  if (text.peek() == '"') return take_quoted_argument(text);
  const std::string_view rest = text.rest();
  std::size_t length = 0;
  for (int open = 0; length < rest.size();) {
    const char c = rest[length];
    if (c == ',' || (c == ' ' && open == 0)) break;
    if (c == '(' || c == '[') ++open;
    if ((c == ')' || c == ']') && open > 0) --open;
    length += c == '"' ? literal_length(rest.substr(length)) : 1;
  }
  return std::string(text.take(length));
}

// The size of the list if there is none of that name.
std::size_t index_of(const std::vector<Parameter>& parameters, std::string_view name) {
  return std::ranges::find(parameters, name, &Parameter::name) - parameters.begin();
}

std::string usage(const Macro& macro) {
  std::string text = macro.name;
  for (const Parameter& parameter : macro.parameters) {
    text += (&parameter == macro.parameters.data() ? " " : ", ") + parameter.name;
  }
  return text;
}

std::string_view leading_name(std::string_view text) {
  return text.substr(0, std::ranges::find_if_not(text, is_name_part) - text.begin());
}

}  // namespace

std::vector<Parameter> read_parameters(Cursor& text) {
  const Place place = text.place();
  const std::string squeezed = squeeze(text.take_rest());
  Cursor list(squeezed, place, false);
  std::vector<Parameter> parameters;
  for (list.accept(','); !list.at_end(); list.accept(',')) {
    Parameter parameter{.name = std::string(list.symbol_name())};
    if (index_of(parameters, parameter.name) != parameters.size()) {
      list.fail(fmt::format("there are two parameters named {}", quote(parameter.name)));
    }
    if (list.accept(':')) {
      const std::string_view qualifier = list.word();
      parameter.required = qualifier == "req";
      parameter.takes_rest = qualifier == "vararg";
      if (!parameter.required && !parameter.takes_rest) {
        list.fail(fmt::format("unknown qualifier {}: use req or vararg", quote(qualifier)));
      }
    }
    if (list.accept('=')) parameter.fallback = take_argument(list);
    if (parameter.takes_rest && !list.at_end()) list.fail("a vararg parameter must come last");
    parameters.push_back(std::move(parameter));
  }
  return parameters;
}

std::vector<std::string> read_arguments(const Macro& macro, Cursor& text) {
  const Place place = text.place();
  const std::string squeezed = squeeze(text.take_rest());
  Cursor list(squeezed, place, false);
  const std::vector<Parameter>& parameters = macro.parameters;
  std::vector<std::string> arguments(parameters.size());
  for (std::size_t next = 0; !list.at_end(); list.accept(',')) {
    Cursor ahead = list;
    const std::string_view keyword = ahead.word();
    if (!keyword.empty() && ahead.accept('=') && ahead.peek() != '=') {
      const std::size_t index = index_of(parameters, keyword);
      if (index == parameters.size()) {
        list.fail(fmt::format("no parameter is named {} in '{}'", quote(keyword), usage(macro)));
      }
      list = ahead;
      arguments[index] = take_argument(list);
    } else if (next == parameters.size()) {
      list.fail(fmt::format("too many arguments for '{}'", usage(macro)));
    } else {
      arguments[next] =
          parameters[next].takes_rest ? std::string(list.take_rest()) : take_argument(list);
      ++next;
    }
  }
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (!arguments[i].empty()) continue;
    if (parameters[i].required) {
      list.fail(fmt::format("{} needs a value in '{}'", quote(parameters[i].name), usage(macro)));
    }
    arguments[i] = parameters[i].fallback;
  }
  return arguments;
}

std::vector<std::string> read_list(Cursor& text) {
  const Place place = text.place();
  const std::string squeezed = squeeze(text.take_rest());
  Cursor list(squeezed, place, false);
  std::vector<std::string> items;
  for (; !list.at_end(); list.accept(',')) items.push_back(take_argument(list));
  return items;
}

void substitute(std::string& out, std::string_view text, const Macro& macro,
                const std::string* arguments, std::uint64_t serial, std::size_t max_size) {
  out.clear();
  std::size_t string_end = 0;
  for (std::size_t at = 0; at < text.size() && out.size() <= max_size;) {
    const std::string_view rest = text.substr(at);
    const char c = rest.front();
    std::size_t length = 1;
    if (at >= string_end && c == '"') string_end = at + literal_length(rest);
    if (at >= string_end && c == '\'') length = literal_length(rest);
    const bool refers = c == '\\' || c == '&';
    const std::string_view name = refers ? leading_name(rest.substr(1)) : "";
    const std::size_t index = refers ? index_of(macro.parameters, name) : macro.parameters.size();
    if (index != macro.parameters.size()) {
      out += arguments[index];
      length += name.size();
      if (c == '&' && rest.substr(length).starts_with('&')) ++length;
    } else if (refers && rest.starts_with("\\@")) {
      out += std::to_string(serial);
      length = 2;
    } else if (refers && rest.starts_with("\\(")) {
      const std::size_t close = std::min(rest.find(')'), rest.size());
      out += rest.substr(2, close - 2);
      length = close + 1;
    } else {
      out += rest.substr(0, length);
    }
    at += length;
  }
}

}  // namespace n2sim::assembly
