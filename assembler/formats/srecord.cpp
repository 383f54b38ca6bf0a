#include "assembler/formats/srecord.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>

#include "assembler/formats/bytes.h"
#include "assembler/formats/inference.h"

namespace n2sim {
namespace {

constexpr std::string_view kHexDigits = "0123456789ABCDEFabcdef";
constexpr std::string_view kBlank = " \t\r\n\x1a";  // DOS tools end a file with Ctrl-Z
constexpr std::array<unsigned, 10> kAddressBytes{2, 2, 3, 4, 0, 2, 3, 4, 3, 2};  // by type

using Bytes = std::span<const std::uint8_t>;

std::string_view without_bom(std::string_view text) {
  return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlank), text.size()));
  return text.substr(0, text.find_last_not_of(kBlank) + 1);
}

// `bytes` are those after the count and before the checksum.
Word checksum(Bytes bytes) {
  return ~std::accumulate(bytes.begin(), bytes.end(), static_cast<Word>(bytes.size() + 1)) & 0xff;
}

class Reader {
 public:
  explicit Reader(const SourceFile& file) : file_(file) {}

  Program read() {
    for (std::string_view rest = without_bom(file_.text); !rest.empty();) {
      const std::size_t length = std::min(rest.find_first_of("\r\n"), rest.size());
      line_ = trimmed(rest.substr(0, length));
      ++line_number_;
      rest.remove_prefix(length);
      rest.remove_prefix(rest.starts_with("\r\n") ? 2 : !rest.empty());
      if (!line_.empty()) read_record();
    }
    if (!complete_) {
      throw InputError(file_.path, "the file is truncated: it has no final S5 to S9 record");
    }

    Program program;
    program.sections = join_runs();
    if (program.sections.empty()) throw InputError(file_.path, "the file has no data records");
    // Tools write 0 when they know of no entry point.
    program.entry = entry_ != 0 ? entry_ : program.sections.front().address;
    program.start = entry_ != 0 ? Program::Start::file_header : Program::Start::first_instruction;
    infer_code(program, file_.path);
    return program;
  }

 private:
  [[noreturn]] void fail(std::string message) const {
    throw InputError({Diagnostic{.file = file_.path,
                                 .line = line_number_,
                                 .message = std::move(message),
                                 .source_line = std::string(line_.substr(0, 100))}});
  }

  // The address and the data.
  std::vector<std::uint8_t> checked_bytes(std::string_view digits) const {
    if (digits.find_first_not_of(kHexDigits) != std::string_view::npos) {
      fail("the record holds something other than hexadecimal digits");
    }
    std::vector<std::uint8_t> bytes(digits.size() / 2);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      std::from_chars(digits.data() + 2 * i, digits.data() + 2 * i + 2, bytes[i], 16);
    }
    if (digits.size() % 2 != 0 || bytes.size() < 2 || bytes.front() != bytes.size() - 1) {
      fail("the record's length differs from its count: the file is truncated or corrupt");
    }
    const Word stated = bytes.back();
    bytes.pop_back();
    bytes.erase(bytes.begin());
    if (stated != checksum(bytes)) {
      fail(fmt::format("the checksum is {:02X} but should be {:02X}: the file is corrupt", stated,
                       checksum(bytes)));
    }
    return bytes;
  }

  void read_record() {
    const auto type = static_cast<unsigned>(line_.size() < 2 ? -1 : line_[1] - '0');
    if (line_[0] != 'S' || type > 9 || kAddressBytes[type] == 0) {
      fail("this is not an S-record: it must start with S0 to S3 or S5 to S9");
    }
    const std::vector<std::uint8_t> bytes = checked_bytes(line_.substr(2));
    if (bytes.size() < kAddressBytes[type]) fail("the record is too short to hold its address");
    Address address = 0;
    for (const std::uint8_t byte : Bytes(bytes).first(kAddressBytes[type])) {
      address = address << 8 | byte;
    }

    complete_ = type >= 5;
    if (type == 0) {
      data_records_ = 0;
    } else if (type <= 3) {
      add_data(address, Bytes(bytes).subspan(kAddressBytes[type]));
    } else if (type >= 7) {
      entry_ = address;
    } else if (address != data_records_) {
      fail(fmt::format("this record counts {} data records but {} came before it", address,
                       data_records_));
    }
  }

  void add_data(Address address, Bytes data) {
    ++data_records_;
    if (data.empty()) return;
    if (address + data.size() > kAddressSpaceBytes) fail("the data runs past address 0xffffffff");
    if (runs_.empty() || end_of(runs_.back()) != address) {
      runs_.push_back({.name = "image", .address = address, .executable = true, .writable = true});
    }
    extend(runs_.back(), data);
  }

  static void extend(Section& run, Bytes data) {
    run.bytes.insert(run.bytes.end(), data.begin(), data.end());
    run.size = run.bytes.size();
  }

  // Records may come in any order.
  std::vector<Section> join_runs() {
    std::ranges::sort(runs_, {}, &Section::address);
    std::vector<Section> joined;
    for (Section& run : runs_) {
      if (joined.empty() || end_of(joined.back()) < run.address) {
        joined.push_back(std::move(run));
      } else if (end_of(joined.back()) == run.address) {
        extend(joined.back(), run.bytes);
      } else {
        throw InputError(file_.path, fmt::format("two records load address {:#010x}", run.address));
      }
    }
    return joined;
  }

  const SourceFile& file_;
  std::string_view line_;
  unsigned line_number_ = 0;
  std::vector<Section> runs_;
  Word data_records_ = 0;
  Address entry_ = 0;
  bool complete_ = false;
};

void write_record(std::ostream& out, unsigned type, Address address, Bytes data) {
  std::vector<std::uint8_t> bytes;
  for (unsigned i = kAddressBytes[type]; i-- > 0;) bytes.push_back(address >> (8 * i));
  std::ranges::copy(data, std::back_inserter(bytes));
  out << fmt::format("S{}{:02X}{:02X}{:02X}\n", type, bytes.size() + 1, fmt::join(bytes, ""),
                     checksum(bytes));
}

}  // namespace

// In assembly, a name like S1000000 would be followed by ':' or '='.
bool is_srecords(std::string_view text) {
  text = trimmed(without_bom(text));
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  return line.size() >= 8 && line[0] == 'S' && line.find_first_not_of(kHexDigits, 1) >= 8 &&
         line.find_first_of(":=") == std::string_view::npos;
}

Program read_srecords(const SourceFile& file) { return Reader(file).read(); }

void write_srecords(const Program& program, std::ostream& out) {
  constexpr std::size_t kBytesPerRecord = 16;
  write_record(out, 0, 0, {});
  for (const Section& section : program.sections) {
    for (std::size_t offset = 0; offset < section.bytes.size(); offset += kBytesPerRecord) {
      const Bytes rest = Bytes(section.bytes).subspan(offset);
      write_record(out, 3, section.address + offset,
                   rest.first(std::min(kBytesPerRecord, rest.size())));
    }
  }
  write_record(out, 7, program.entry, {});
}

}  // namespace n2sim
