// The guest's files and descriptors, all in memory. There are no folders: a name is only a key.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sc_model/isa/types.h"

namespace n2sim {

// Thrown when a request fails. The numbers are those of GDB's File-I/O protocol.
struct GuestError {
  enum Code : Word {
    not_permitted = 1,
    no_such_file = 2,
    bad_descriptor = 9,
    bad_address = 14,
    exists = 17,
    invalid = 22,
    too_many_open = 24,
    too_big = 27,
    no_space = 28,
    not_seekable = 29,
    name_too_long = 91,
    unknown = 9999,
  };
  Code code;
};

class GuestFiles {
 public:
  static constexpr std::size_t kMaxFiles = 256;
  static constexpr std::size_t kMaxDescriptors = 64;
  static constexpr std::size_t kMaxTotalBytes = std::size_t{16} << 20;

  using Inode = Word;
  static constexpr Inode kTerminal = 0;

  struct Descriptor {
    Inode inode = kTerminal;
    bool readable = false;
    bool writable = false;
    bool appends = false;
    Word position = 0;
  };

  struct File {
    std::vector<std::uint8_t> bytes;
    Word permissions = 0;
    Word modified = 0;  // seconds
    bool named = true;  // an unlinked file lasts for as long as it is open
  };

  Word open(const std::string& name, Word flags, Word permissions, Word now);
  void close(Word fd);
  void rename(const std::string& from, const std::string& to);
  void unlink(const std::string& name);
  Word seek(Word fd, std::int64_t offset, Word whence);

  // These two are for files, not the terminal. What is read lasts until the next change.
  std::span<const std::uint8_t> read(Word fd, Word count);
  // Makes room at the position for as many of `count` bytes as fit, for the caller to fill.
  std::span<std::uint8_t> write(Word fd, Word count, Word now);

  Descriptor& descriptor(Word fd);
  Inode find(const std::string& name) const;
  const File& file(Inode inode) const { return files_.at(inode); }

 private:
  void free_if_unused(Inode inode);

  std::vector<std::optional<Descriptor>> descriptors_{
      Descriptor{.readable = true}, Descriptor{.writable = true}, Descriptor{.writable = true}};
  std::map<std::string, Inode> names_;
  std::map<Inode, File> files_;
  Inode last_inode_ = kTerminal;
  std::size_t total_bytes_ = 0;
};

}  // namespace n2sim
