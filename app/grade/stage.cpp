#include "app/grade/stage.h"

#include <fmt/core.h>

#include <algorithm>

#include "assembler/source/text.h"
#include "sc_model/isa/instructions.h"

namespace n2sim::grade {
namespace {

constexpr Word kFenceBytes = 16;
constexpr Word kCallerFrameBytes = 64;
constexpr Word kCallerBytes = 8;

template <class Item, class Key>
void insert_in_order(std::vector<Item>& items, Item item, Key key) {
  const auto place = std::ranges::upper_bound(items, item.*key, {}, key);
  items.insert(place, std::move(item));
}

void append(std::vector<std::uint8_t>& bytes, Word value, unsigned width = 4) {
  for (unsigned i = 0; i < width; ++i) bytes.push_back(static_cast<std::uint8_t>(value >> 8 * i));
}

}  // namespace

void put_word(Memory& memory, Address address, Word word, Origin origin) {
  std::vector<std::uint8_t> bytes;
  append(bytes, word);
  memory.write(address, bytes, origin);
}

Stage::Stage(const Case& test, const Linked& linked, std::uint64_t salt)
    : test_(test), linked_(linked), salt_(random_bits(test.setup.seed, salt)), setup_(test.setup) {
  const auto program = std::make_shared<Program>(linked.program);
  setup_.program = program;
  setup_.sides = Sides::model;
  if (const auto start = linked.harness_symbol("_start")) program->entry = *start;
  if (calls() || !test.data.empty()) lay_out(*program);
  give_registers();

  // A name that is missing is a better message than any that the run could give.
  for (const Block& block : test.expect.memory) bytes_of(block.contents, place_of(block));
  for (const auto& [reg, value] : test.expect.registers) value_of(value);
  for (const auto& [name, count] : test.expect.calls) address_of(name);
}

// Half way between the program and its stack, where neither is likely to reach.
void Stage::lay_out(Program& program) {
  const Board& board = *setup_.board;
  Address image_end = board.ram.front().base;
  for (const Section& section : program.sections) {
    if (board.ram.front().contains(section.address)) image_end = section.address + section.size;
  }
  caller_ = (image_end / 2 + board.stack_top / 2) / 4 * 4 + static_cast<Word>(salt_ % 61 * 4);
  std::uint64_t at = caller_ + kCallerBytes;
  for (const Block& block : test_.data) {
    fences_.push_back({static_cast<Address>(at), kFenceBytes, "just before " + block.name});
    own_names_[block.name] = at += kFenceBytes;
    at += block.contents.size();
    const Word padding = -at % 4;
    fences_.push_back(
        {static_cast<Address>(at), kFenceBytes + padding, "past the end of " + block.name});
    at += kFenceBytes + padding;
  }
  sp_ = board.stack_top - kCallerFrameBytes - 4 * test_.stack.size();
  if (scratch() < image_end || at + kScratchBytes > sp_) {
    throw InputError({}, "the program leaves too little memory for the stack and the case's data");
  }
  end_ = at;

  Section section{".grader", caller_, end_ - caller_};
  Word call = 0;
  if (calls()) {
    own_names_["sp"] = sp_;
    fences_.push_back(
        {board.stack_top - kCallerFrameBytes, kCallerFrameBytes, "in the caller's frame"});
    const Address target = address_of(test_.call);
    if (target % 4 != 0 || !board.ram.front().contains(target)) {
      throw InputError({},
                       fmt::format("{} is {:#x}, where no instruction can be", test_.call, target));
    }
    call = instruction_named("call")->bits | kImm26.with(target / 4);
    program.entry = caller_;
  }
  append(section.bytes, call);
  append(section.bytes, instruction_named("break")->bits);
  for (Address address = caller_ + kCallerBytes; address < end_; ++address)
    section.bytes.push_back(junk(address));
  insert_in_order(program.symbols, {kCallerName, caller_}, &Symbol::value);
  for (const Block& block : test_.data) {
    const Address address = own_names_.at(block.name);
    std::ranges::copy(bytes_of(block.contents, address),
                      section.bytes.begin() + (address - caller_));
    insert_in_order(program.symbols, {block.name, address}, &Symbol::value);
  }
  insert_in_order(program.contents, {caller_, kCallerBytes, Content::code}, &ContentSpan::address);
  if (!test_.data.empty()) {
    insert_in_order(program.contents,
                    {caller_ + kCallerBytes, section.size - kCallerBytes, Content::data},
                    &ContentSpan::address);
  }
  insert_in_order(program.sections, std::move(section), &Section::address);
}

void Stage::give_registers() {
  auto& given = setup_.given_registers;
  for (unsigned i = 1; calls() && i < kRegisterCount; ++i) {
    const auto reg = static_cast<Reg>(i);
    if (reg != Reg::gp && reg != Reg::ra) given.emplace_back(reg, reg == Reg::sp ? sp_ : marker(i));
  }
  for (const auto& [reg, value] : test_.registers) given.emplace_back(reg, value_of(value));
}

// Easy to tell from a result, and no board has anything at such an address.
Word Stage::marker(unsigned index) const {
  return 0xbad00000 | (static_cast<Word>(salt_ >> 32) & 0xfff00) | index * 4;
}

std::uint8_t Stage::junk(Address address) const {
  return 0x80 | random_bits(salt_, address) % 0x7f;
}

std::vector<std::uint8_t> Stage::bytes_of(const Contents& contents, Address address) const {
  std::vector<std::uint8_t> bytes;
  bytes.reserve(contents.space);
  for (Word i = 0; i < contents.space; ++i) bytes.push_back(junk(address + i));
  for (const Value& value : contents.values) append(bytes, value_of(value), contents.width);
  return bytes;
}

Run Stage::start(Setup setup) const {
  Run run(std::move(setup));
  Memory& memory = run.world.memory;
  for (const Block& block : test_.memory) {
    const Address address = place_of(block);
    memory.write(address, bytes_of(block.contents, address), kLoadedData);
  }
  if (calls()) {
    const Address frame = sp_ + 4 * test_.stack.size();
    memory.write(sp_, bytes_of({.values = test_.stack}, sp_));
    memory.write(frame, bytes_of({.space = kCallerFrameBytes}, frame));
  }
  return run;
}

Address Stage::address_of(const std::string& name) const {
  if (const auto own = own_names_.find(name); own != own_names_.end()) return own->second;
  if (const auto address = linked_.harness_symbol(name)) return *address;
  if (const auto address = find_symbol(linked_.program, name)) {
    if (!is_labs(*address)) return *address;
    throw InputError({}, fmt::format("your label {} has nothing of yours after it", name));
  }
  std::string message = fmt::format("there is no label {}", name);
  for (const Symbol& symbol : linked_.program.symbols) {
    if (assembly::lower_case(symbol.name) != assembly::lower_case(name) &&
        (name.size() < 4 || !assembly::nearly_equal(symbol.name, name)))
      continue;
    throw InputError(
        {}, fmt::format("{}: is {} meant? Spelling and case matter", message, symbol.name));
  }
  throw InputError({}, message);
}

Word Stage::value_of(const Value& value) const {
  return value.offset + (value.symbol.empty() ? 0 : address_of(value.symbol));
}

Address Stage::place_of(const Block& block) const {
  const Address address = value_of(block.place);
  const Word size = block.contents.size();
  if (!Memory(setup_.board->ram).contains(address, size)) {
    throw InputError({},
                     fmt::format("{} is at {:#010x}, which is not in RAM", block.name, address));
  }
  const std::string& symbol = block.place.symbol;
  const auto overlaps = [&](const Section& labs) {
    return address < labs.address + labs.size && labs.address < address + size;
  };
  if (!symbol.empty() && !linked_.harness_symbol(symbol) &&
      std::ranges::any_of(linked_.harness_sections, overlaps)) {
    throw InputError({}, fmt::format("{} needs room for {} bytes", block.name, size));
  }
  return address;
}

bool Stage::is_labs(Address address) const {
  return (caller_ != 0 && address - caller_ < kCallerBytes) ||
         linked_.harness_section_at(address) != nullptr;
}

}  // namespace n2sim::grade
