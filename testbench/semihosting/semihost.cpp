#include "testbench/semihosting/semihost.h"

#include <algorithm>
#include <array>
#include <bit>
#include <filesystem>

namespace n2sim {
namespace {

enum class Operation : Word {
  exit = 0,
  open = 2,
  close,
  read,
  write,
  lseek,
  rename,
  unlink,
  stat,
  fstat,
  gettimeofday,
  isatty,
  system,
};

using Block = std::array<Word, 4>;
using BlockBytes = std::array<std::uint8_t, sizeof(Block)>;

constexpr Word kMaxNameBytes = 1024;  // with the final NUL
constexpr Word kFailed = ~Word{0};

// One request, and everything that it may touch.
struct Request {
  Block in;
  Word seconds;
  Word microseconds;
  Memory& memory;
  Console& console;
  GuestFiles& files;

  // The result, or none if it has to wait for input. Throws GuestError.
  std::optional<Word> perform(Operation operation) {
    switch (operation) {
      case Operation::open: return files.open(name(in[0], in[1]), in[2], in[3], seconds);
      case Operation::close: files.close(in[0]); return 0;
      case Operation::read: return read(in[0], in[1], in[2]);
      case Operation::write: return write(in[0], in[1], in[2]);
      case Operation::lseek: return files.seek(in[0], offset(in[1], in[2]), in[3]);
      case Operation::rename: files.rename(name(in[0], in[1]), name(in[2], in[3])); return 0;
      case Operation::unlink: files.unlink(name(in[0], in[1])); return 0;
      case Operation::stat: stat(files.find(name(in[0], in[1])), in[2]); return 0;
      case Operation::fstat: stat(files.descriptor(in[0]).inode, in[1]); return 0;
      case Operation::gettimeofday: put(in[0], {seconds, 0, microseconds}); return 0;
      case Operation::isatty: return files.descriptor(in[0]).inode == GuestFiles::kTerminal;
      case Operation::system:
        if (in[1] == 0) return 0;  // system(NULL) asks whether there is a shell
        throw GuestError{GuestError::not_permitted};
      default: throw GuestError{GuestError::unknown};
    }
  }

  static std::int64_t offset(Word high, Word low) {
    // newlib shifts its 32-bit off_t right by 32, which on Nios II leaves it as it was.
    if (high == low) return static_cast<SignedWord>(low);
    return static_cast<std::int64_t>(std::uint64_t{high} << 32 | low);
  }

  void require_ram(Address address, std::size_t size) const {
    if (size > 0 && !memory.contains(address, size)) throw GuestError{GuestError::bad_address};
  }

  std::string text(Address address, Word size) const {
    require_ram(address, size);
    std::string bytes(size, '\0');
    memory.read(address, {reinterpret_cast<std::uint8_t*>(bytes.data()), size});
    return bytes;
  }

  std::string name(Address address, Word size) const {
    if (size > kMaxNameBytes) throw GuestError{GuestError::name_too_long};
    const std::string bytes = text(address, size);
    if (size == 0 || bytes.find('\0') != size - 1) throw GuestError{GuestError::invalid};
    if (size == 1) throw GuestError{GuestError::no_such_file};
    return std::filesystem::path(bytes.substr(0, size - 1)).lexically_normal();
  }

  // The protocol's structures are big-endian.
  void put(Address address, std::initializer_list<Word> words) {
    std::vector<std::uint8_t> bytes;
    for (const Word word : words) {
      for (const int shift : {24, 16, 8, 0}) bytes.push_back(word >> shift);
    }
    require_ram(address, bytes.size());
    memory.write(address, bytes);
  }

  std::optional<Word> read(Word fd, Address buffer, Word count) {
    const GuestFiles::Descriptor& from = files.descriptor(fd);
    if (!from.readable) throw GuestError{GuestError::bad_descriptor};
    require_ram(buffer, count);
    if (from.inode != GuestFiles::kTerminal) return deliver(files.read(fd, count), buffer);
    if (count > 0 && console.available() == 0 && !console.input_closed()) return std::nullopt;

    // A line at a time, as a terminal gives it.
    std::vector<std::uint8_t> line;
    while (line.size() < count && console.available() > 0) {
      line.push_back(console.take());
      if (line.back() == '\n') break;
    }
    return deliver(line, buffer);
  }

  Word deliver(std::span<const std::uint8_t> bytes, Address buffer) {
    memory.write(buffer, bytes);
    return bytes.size();
  }

  Word write(Word fd, Address buffer, Word count) {
    const GuestFiles::Descriptor& to = files.descriptor(fd);
    if (!to.writable) throw GuestError{GuestError::bad_descriptor};
    if (to.inode == GuestFiles::kTerminal) {
      console.print(text(buffer, count));
      return count;
    }
    require_ram(buffer, count);
    const std::span<std::uint8_t> room = files.write(fd, count, seconds);
    memory.read(buffer, room);
    return room.size();
  }

  void stat(GuestFiles::Inode inode, Address buffer) {
    constexpr Word kCharacterDevice = 0020000;
    constexpr Word kRegularFile = 0100000;
    constexpr Word kBlockBytes = 512;
    const bool terminal = inode == GuestFiles::kTerminal;
    const GuestFiles::File no_file{.permissions = 0600};
    const GuestFiles::File& file = terminal ? no_file : files.file(inode);
    const Word mode = (terminal ? kCharacterDevice : kRegularFile) | file.permissions;
    const auto size = static_cast<Word>(file.bytes.size());
    const Word blocks = (size + kBlockBytes - 1) / kBlockBytes;
    put(buffer, {terminal, inode, mode, file.named,   // device, inode, mode, links
                 0, 0, 0,                             // user, group, device type
                 0, size, 0, kBlockBytes, 0, blocks,  // 64 bits each
                 file.modified, file.modified, file.modified});
  }
};

}  // namespace

Semihost::Outcome Semihost::serve(Word operation, Word argument, Cycle now, Memory& memory,
                                  Console& console) {
  const auto requested = static_cast<Operation>(operation);
  if (requested == Operation::exit) return Outcome::exited;
  if (!memory.contains(argument, sizeof(Block))) return Outcome::bad_argument;
  BlockBytes bytes;
  memory.read(argument, bytes);
  Request request{.in = std::bit_cast<Block>(bytes),
                  .seconds = static_cast<Word>(now / clock_hz_),
                  .microseconds = static_cast<Word>(now % clock_hz_ * 1'000'000 / clock_hz_),
                  .memory = memory,
                  .console = console,
                  .files = files_};

  std::optional<Word> result;
  Word error = 0;
  try {
    result = request.perform(requested);
  } catch (const GuestError& failure) {
    result = kFailed;
    error = failure.code;
  }
  if (!result) {
    console.ask_for_input();
    return Outcome::needs_input;
  }

  // Only lseek's result has a high word.
  const bool wide = requested == Operation::lseek;
  bytes = std::bit_cast<BlockBytes>(wide ? Block{error ? kFailed : 0, *result, error}
                                         : Block{*result, error});
  memory.write(argument, std::span(bytes).first(wide ? 12 : 8));
  return Outcome::served;
}

}  // namespace n2sim
