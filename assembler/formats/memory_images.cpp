#include "assembler/formats/memory_images.h"

#include <fmt/format.h>

#include <stdexcept>

#include "assembler/formats/bytes.h"

namespace n2sim {
namespace {

// No memory starts at an exception vector: a program that does still gets word 0 at the base.
constexpr Word kMemoryAlignment = 4096;

struct Image {
  Address base = 0;
  std::string bytes;

  Word word_count() const { return (bytes.size() + 3) / 4; }
  Word word(Word index) const {
    Word value = 0;
    bytes.copy(reinterpret_cast<char*>(&value), sizeof value, std::size_t{index} * 4);
    return value;
  }
};

Image flatten(const Program& program, Word alignment) {
  Image image;
  std::size_t gaps = 0;
  for (const Section& section : program.sections) {
    if (section.bytes.empty()) continue;
    if (image.bytes.empty()) image.base = section.address - section.address % alignment;
    gaps += section.address - image.base - image.bytes.size();
    if (gaps > kMaxGapBytes) {
      throw std::length_error(
          fmt::format("the gaps before {} at {:#010x} are over the limit of {} MiB: write .elf or "
                      ".srec instead",
                      section.name, section.address, kMaxGapBytes >> 20));
    }
    image.bytes.resize(section.address - image.base);
    append_all(image.bytes, section.bytes);
  }
  if (image.bytes.empty()) throw std::length_error("the program has no bytes to put in a memory");
  return image;
}

void write_hex_record(std::ostream& out, Word type, Word address, Word data, Word data_bytes) {
  const Word sum = data_bytes + byte_sum(address) + type + byte_sum(data);
  const std::string digits = data_bytes ? fmt::format("{:0{}X}", data, data_bytes * 2) : "";
  out << fmt::format(":{:02X}{:04X}{:02X}{}{:02X}\n", data_bytes, address, type, digits,
                     -sum & 0xff);
}

}  // namespace

void write_binary(const Program& program, std::ostream& out) { out << flatten(program, 1).bytes; }

// Unlike ordinary Intel HEX, addresses count words, and a word's high byte comes first.
void write_quartus_hex(const Program& program, std::ostream& out) {
  enum RecordType : Word { data = 0, end = 1, segment_address = 2, linear_address = 4 };
  const Image image = flatten(program, kMemoryAlignment);
  // Quartus documents only segment records, which reach 2^20 words.
  const bool segmented = image.word_count() <= Word{1} << 20;
  for (Word index = 0; index < image.word_count(); ++index) {
    if (index != 0 && index % 0x10000 == 0) {
      write_hex_record(out, segmented ? segment_address : linear_address, 0,
                       index >> (segmented ? 4 : 16), 2);
    }
    write_hex_record(out, data, index & 0xffff, image.word(index), 4);
  }
  write_hex_record(out, end, 0, 0, 0);
}

void write_mif(const Program& program, std::ostream& out) {
  const Image image = flatten(program, kMemoryAlignment);
  out << fmt::format(
      "-- Word 0 is at address {:#010x}.\n"
      "WIDTH = 32;\nDEPTH = {};\nADDRESS_RADIX = HEX;\nDATA_RADIX = HEX;\nCONTENT BEGIN\n",
      image.base, image.word_count());
  for (Word index = 0; index < image.word_count(); ++index) {
    out << fmt::format("{:04X} : {:08X};\n", index, image.word(index));
  }
  out << "END;\n";
}

void write_readmemh(const Program& program, std::ostream& out) {
  const Image image = flatten(program, kMemoryAlignment);
  for (Word index = 0; index < image.word_count(); ++index) {
    out << fmt::format("{:08x}\n", image.word(index));
  }
}

}  // namespace n2sim
