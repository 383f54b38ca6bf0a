#include "tests/mutation/aig.h"

#include <fmt/core.h>

#include <sstream>

#include "assembler/files.h"

namespace n2sim::strength {

Literal Aig::both(Literal a, Literal b) {
  if (a < b) std::swap(a, b);
  if (b == kFalse || a == (b ^ 1)) return kFalse;
  if (b == kTrue || a == b) return a;
  const auto [known, fresh] =
      known_gates.try_emplace(std::uint64_t{a} << 32 | b, state(registers.size() + gates.size()));
  if (fresh) gates.emplace_back(a, b);
  return known->second;
}

Aig read_ascii_aig(const std::filesystem::path& path) {
  std::istringstream text(read_file(path));
  text.exceptions(std::ios::failbit);
  Aig aig;
  std::string skipped;
  std::size_t registers = 0;
  std::size_t outputs = 0;
  std::size_t gates = 0;
  text >> skipped >> skipped >> aig.inputs >> registers >> outputs >> gates;
  aig.registers.resize(registers);
  aig.outputs.resize(outputs);
  aig.gates.resize(gates);
  for (std::size_t i = 0; i < aig.inputs; ++i) text >> skipped;
  for (Aig::Register& reg : aig.registers) {
    text >> skipped >> reg.next;
    if (text.peek() == ' ') text >> reg.start;
  }
  for (Literal& output : aig.outputs) text >> output;
  for (auto& [a, b] : aig.gates) text >> skipped >> a >> b;
  return aig;
}

WireNames read_wire_names(const std::filesystem::path& path) {
  std::istringstream text(read_file(path));
  WireNames names;
  Literal literal = 0;
  unsigned bit = 0;
  for (std::string kind, name; text >> kind >> literal >> bit >> name;) {
    if (kind == "wire" && !name.starts_with('$')) names[name][bit] = literal;
  }
  return names;
}

void write_binary_aig(const Aig& aig, const std::filesystem::path& path) {
  OutputFile file(path);
  std::ostream& out = file.stream();
  out << fmt::format("aig {} {} {} {} {}\n", aig.inputs + aig.registers.size() + aig.gates.size(),
                     aig.inputs, aig.registers.size(), aig.outputs.size(), aig.gates.size());
  for (const Aig::Register& reg : aig.registers) out << reg.next << ' ' << reg.start << '\n';
  for (const Literal output : aig.outputs) out << output << '\n';
  Literal gate = aig.state(aig.registers.size());
  for (const auto& [a, b] : aig.gates) {
    for (Literal delta : {gate - a, a - b}) {
      for (; delta >= 0x80; delta >>= 7) out.put(static_cast<char>(delta | 0x80));
      out.put(static_cast<char>(delta));
    }
    gate += 2;
  }
  file.commit();
}

}  // namespace n2sim::strength
