#include "app/gdb/request.h"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <limits>
#include <utility>

#include "app/gdb/packet.h"

namespace n2sim::gdb {
namespace {

constexpr Word kMaxReplyBytes = kMaxPayload / 2 - 16;  // a byte may take two characters

// The fields of a packet, from left to right. A bad one spoils the whole, and reads as nothing.
class Fields {
 public:
  explicit Fields(std::string_view text) : rest_(text) {}

  bool skip(std::string_view word) {
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }
  bool at_end() const { return rest_.empty(); }
  bool has(char mark) const { return rest_.contains(mark); }
  void require(bool condition) { sound_ &= condition; }

  // Up to and including `end`; without one, all the rest.
  std::string_view text(char end = 0) {
    const std::size_t size = end == 0 ? rest_.size() : rest_.find(end);
    require(size != std::string_view::npos);
    const std::string_view field = rest_.substr(0, size);
    rest_.remove_prefix(std::min(rest_.size(), field.size() + 1));
    return field;
  }

  Word number(char end = 0) {
    const std::string_view field = text(end);
    Word value = 0;
    const auto [last, error] = std::from_chars(field.begin(), field.end(), value, 16);
    require(error == std::errc{} && last == field.end());
    return value;
  }

  std::string bytes(std::optional<std::string> (*decode)(std::string_view), char end = 0) {
    const std::optional<std::string> decoded = decode(text(end));
    require(decoded.has_value());
    return decoded.value_or("");
  }

  void require_range(Address address, Word size) {
    require(size == 0 || size - 1 <= std::numeric_limits<Address>::max() - address);
  }

  Request checked(Request request) const { return sound_ ? std::move(request) : Plain::malformed; }

 private:
  std::string_view rest_;
  bool sound_ = true;
};

unsigned register_number(Fields& fields, char end = 0) {
  const Word number = fields.number(end);
  fields.require(number < kGdbRegisterCount);
  return number;
}

WriteRegisters register_values(Fields& fields, unsigned first, unsigned count) {
  const std::string bytes = fields.bytes(from_hex);
  WriteRegisters request{first, std::vector<Word>(count)};
  const bool whole = bytes.size() == count * sizeof(Word);
  fields.require(whole);
  if (whole) std::memcpy(request.values.data(), bytes.data(), bytes.size());
  return request;
}

WriteMemory memory_values(Fields& fields, std::optional<std::string> (*decode)(std::string_view)) {
  const Address address = fields.number(',');
  const Word size = fields.number(':');
  WriteMemory request{address, fields.bytes(decode)};
  fields.require(request.bytes.size() == size);
  fields.require_range(address, size);
  return request;
}

Request point_change(Fields& fields, bool wanted) {
  const Word type = fields.number(',');
  const Address address = fields.number(',');
  const Word size = fields.number();
  if (type > static_cast<Word>(Trigger::access)) return Plain::unsupported;
  if (type <= static_cast<Word>(Trigger::execute)) {
    fields.require(address % sizeof(Word) == 0);
    return SetPoint{{Trigger::execute, address, sizeof(Word)}, wanted};
  }
  fields.require(size != 0);
  fields.require_range(address, size);
  return SetPoint{{static_cast<Trigger>(type), address, size}, wanted};
}

// A signal to be passed on is dropped, since a bare core has nothing to take it.
Resume resumption(Fields& fields, bool one_instruction, bool has_signal) {
  if (has_signal) fields.number(fields.has(';') ? ';' : 0);
  if (fields.at_end()) return {one_instruction};
  return {one_instruction, false, fields.number()};
}

// With one thread, the first action is the one that applies.
Resume first_action(Fields& fields) {
  const bool one_instruction = fields.skip("s") || fields.skip("S");
  fields.require(one_instruction || fields.skip("c") || fields.skip("C"));
  return {one_instruction};
}

Request file_request(Fields& fields) {
  if (fields.skip("open:")) return OpenFile{fields.bytes(from_hex, ','), fields.number(',') == 0};
  if (fields.skip("close:")) return Plain::close_file;
  if (fields.skip("fstat:")) return Plain::file_status;
  if (!fields.skip("pread:")) return Plain::unsupported;
  fields.number(',');
  const Word size = std::min(fields.number(','), kMaxReplyBytes);
  return ReadFile{false, fields.number(), size};
}

Request plain_request(std::string_view payload) {
  using enum Plain;
  constexpr auto kNames = std::to_array<std::pair<std::string_view, Plain>>({
      {"qSupported", features},
      {"QStartNoAckMode", no_acknowledgements},
      {"!", extended_mode},
      {"?", why_stopped},
      {"vCont?", resume_actions},
      {"qAttached", attached},
      {"qSymbol", agree},
      {"vRun", restart},
      {"vKill", kill},
      {"k", kill_silently},
      {"D", detach},
  });
  const std::string_view name = payload.substr(0, payload.find_first_of(":;"));
  const auto* found = std::ranges::find(kNames, name, &decltype(kNames)::value_type::first);
  if (found != kNames.end()) return found->second;
  return payload.starts_with('H') || payload.starts_with('T') ? agree : unsupported;
}

Request any_request(std::string_view payload, Fields& fields) {
  if (payload == "g") return ReadRegisters{0, kGdbRegisterCount};
  if (payload == "bs" || payload == "bc") return Resume{payload == "bs", true};
  if (fields.skip("G")) return register_values(fields, 0, kGdbRegisterCount);
  if (fields.skip("p")) return ReadRegisters{register_number(fields), 1};
  if (fields.skip("P")) return register_values(fields, register_number(fields, '='), 1);
  if (fields.skip("m")) {
    return ReadMemory{fields.number(','), std::min(fields.number(), kMaxReplyBytes)};
  }
  if (fields.skip("M")) return memory_values(fields, from_hex);
  if (fields.skip("X")) return memory_values(fields, unescaped);
  if (fields.skip("Z")) return point_change(fields, true);
  if (fields.skip("z")) return point_change(fields, false);
  if (fields.skip("c")) return resumption(fields, false, false);
  if (fields.skip("C")) return resumption(fields, false, true);
  if (fields.skip("s")) return resumption(fields, true, false);
  if (fields.skip("S")) return resumption(fields, true, true);
  if (fields.skip("vCont;")) return first_action(fields);
  if (fields.skip("vFile:")) return file_request(fields);
  if (fields.skip("qRcmd,")) return MonitorCommand{fields.bytes(from_hex)};
  if (fields.skip("qXfer:exec-file:read:")) {
    fields.text(':');
    return ReadFile{true, fields.number(','), std::min(fields.number(), kMaxReplyBytes)};
  }
  return plain_request(payload);
}

}  // namespace

Request parse_request(std::string_view payload) {
  Fields fields(payload);
  Request request = any_request(payload, fields);
  return fields.checked(std::move(request));
}

}  // namespace n2sim::gdb
