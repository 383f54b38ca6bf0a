#include "assembler/source/mnemonics.h"

#include <algorithm>
#include <array>

#include "assembler/source/text.h"

namespace n2sim::assembly {
namespace {

using Adjust = Operand::Adjust;

constexpr std::string_view operands_of(Form form) {
  switch (form) {
    case Form::none: break;
    case Form::a: return "a";
    case Form::c: return "c";
    case Form::c_a: return "ca";
    case Form::c_a_b: return "cab";
    case Form::c_a_imm5: return "ca5";
    case Form::b_a_signed: return "bas";
    case Form::b_a_unsigned:
    case Form::b_a_high: return "bau";
    case Form::b_memory: return "bm";
    case Form::memory: return "m";
    case Form::a_b_branch: return "abt";
    case Form::branch: return "t";
    case Form::absolute: return "j";
    case Form::imm5: return "o";
    case Form::c_control: return "ck";
    case Form::control_a: return "ka";
    case Form::custom: return "nCAB";
  }
  return "";
}

constexpr auto kPseudoInstructions = std::to_array<Mnemonic>({
    {"nop", instruction_named("add"), ""},
    {"mov", instruction_named("add"), "ca"},
    {"movi", instruction_named("addi"), "bs"},
    {"movui", instruction_named("ori"), "bu"},
    {"movhi", instruction_named("orhi"), "bu"},
    {"movia", instruction_named("orhi"), "bw"},
    {"subi", instruction_named("addi"), "bas", Adjust::negate},
    {"bgt", instruction_named("blt"), "bat"},
    {"bgtu", instruction_named("bltu"), "bat"},
    {"ble", instruction_named("bge"), "bat"},
    {"bleu", instruction_named("bgeu"), "bat"},
    {"cmpgt", instruction_named("cmplt"), "cba"},
    {"cmpgtu", instruction_named("cmpltu"), "cba"},
    {"cmple", instruction_named("cmpge"), "cba"},
    {"cmpleu", instruction_named("cmpgeu"), "cba"},
    {"cmpgti", instruction_named("cmpgei"), "bas", Adjust::increment},
    {"cmpgtui", instruction_named("cmpgeui"), "bau", Adjust::increment},
    {"cmplei", instruction_named("cmplti"), "bas", Adjust::increment},
    {"cmpleui", instruction_named("cmpltui"), "bau", Adjust::increment},
});

constexpr auto kMnemonics = [] {
  std::array<Mnemonic, kInstructions.size() + kPseudoInstructions.size()> all{};
  auto* next = all.data();
  for (const Instruction& row : kInstructions) *next++ = {row.name, &row, operands_of(row.form)};
  std::ranges::copy(kPseudoInstructions, next);
  return all;
}();

// An open-addressed hash table, filled at compile time.
struct Bucket {
  std::uint64_t key = 0;
  std::size_t index = 0;
};
constexpr std::size_t kBucketCount = 256;

constexpr std::size_t bucket_for(const std::array<Bucket, kBucketCount>& buckets,
                                 std::uint64_t key) {
  std::size_t at = key * 0x9e3779b97f4a7c15 >> 56;
  while (buckets[at].key != 0 && buckets[at].key != key) at = (at + 1) % kBucketCount;
  return at;
}

constexpr auto kBuckets = [] {
  std::array<Bucket, kBucketCount> buckets{};
  for (std::size_t index = 0; index < kMnemonics.size(); ++index) {
    const std::uint64_t key = name_key(kMnemonics[index].name);
    buckets[bucket_for(buckets, key)] = {key, index};
  }
  return buckets;
}();

std::string_view operand_name(char letter) {
  switch (to_lower(letter)) {
    case 'a':
    case 'b':
    case 'c': return "register";
    case 'm': return "offset(register)";
    case 'k': return "control-register";
    case 't':
    case 'j': return "label";
    default: return "value";
  }
}

}  // namespace

std::span<const Mnemonic> mnemonics() { return kMnemonics; }

const Mnemonic* find_mnemonic(std::string_view name) {
  const Bucket& bucket = kBuckets[bucket_for(kBuckets, name_key(name))];
  if (bucket.key == 0 || kMnemonics[bucket.index].name.size() != name.size()) return nullptr;
  return &kMnemonics[bucket.index];
}

std::string usage(const Mnemonic& mnemonic) {
  std::string text(mnemonic.name);
  for (const char letter : mnemonic.operands) {
    text += text.size() == mnemonic.name.size() ? " " : ", ";
    text += operand_name(letter);
  }
  return text;
}

const Mnemonic* register_form(std::string_view name) {
  if (name == "call") return find_mnemonic("callr");
  if (name == "br") return find_mnemonic("jmp");
  if (name.starts_with("mov")) return find_mnemonic("mov");
  return name.ends_with('i') ? find_mnemonic(name.substr(0, name.size() - 1)) : nullptr;
}

const Mnemonic* immediate_form(std::string_view name) {
  return find_mnemonic(name == "callr" ? "call" : std::string(name) + 'i');
}

}  // namespace n2sim::assembly
