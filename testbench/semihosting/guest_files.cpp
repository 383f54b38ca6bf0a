#include "testbench/semihosting/guest_files.h"

#include <algorithm>
#include <array>
#include <limits>

namespace n2sim {
namespace {

constexpr Word kAccessMask = 3;
constexpr Word kReadOnly = 0;
constexpr Word kWriteOnly = 1;
constexpr Word kAppend = 0x8;
constexpr Word kCreate = 0x200;
constexpr Word kTruncate = 0x400;
constexpr Word kExclusive = 0x800;

}  // namespace

Word GuestFiles::open(const std::string& name, Word flags, Word permissions, Word now) {
  const Word access = flags & kAccessMask;
  if (access == kAccessMask) throw GuestError{GuestError::invalid};
  const auto fd =
      static_cast<Word>(std::ranges::find_if(descriptors_, [](const auto& slot) { return !slot; }) -
                        descriptors_.begin());
  if (fd == kMaxDescriptors) throw GuestError{GuestError::too_many_open};

  if ((flags & kCreate) && !names_.contains(name)) {
    if (files_.size() == kMaxFiles) throw GuestError{GuestError::no_space};
    names_[name] = ++last_inode_;
    files_[last_inode_] = {.permissions = permissions & 0777, .modified = now};
  } else if ((flags & kCreate) && (flags & kExclusive)) {
    throw GuestError{GuestError::exists};
  }

  const Descriptor opened{.inode = find(name),
                          .readable = access != kWriteOnly,
                          .writable = access != kReadOnly,
                          .appends = (flags & kAppend) != 0};
  if ((flags & kTruncate) && opened.writable) {
    File& target = files_.at(opened.inode);
    total_bytes_ -= target.bytes.size();
    target.bytes = std::vector<std::uint8_t>();  // clear() would keep the memory
    target.modified = now;
  }
  if (fd == descriptors_.size()) descriptors_.emplace_back();
  descriptors_[fd] = opened;
  return fd;
}

void GuestFiles::close(Word fd) {
  const Inode inode = descriptor(fd).inode;
  descriptors_[fd].reset();
  if (inode != kTerminal) free_if_unused(inode);
}

void GuestFiles::rename(const std::string& from, const std::string& to) {
  const Inode inode = find(from);
  if (from == to) return;
  if (names_.contains(to)) unlink(to);
  names_.erase(from);
  names_[to] = inode;
}

void GuestFiles::unlink(const std::string& name) {
  const Inode inode = find(name);
  names_.erase(name);
  files_.at(inode).named = false;
  free_if_unused(inode);
}

Word GuestFiles::seek(Word fd, std::int64_t offset, Word whence) {
  Descriptor& opened = descriptor(fd);
  if (opened.inode == kTerminal) throw GuestError{GuestError::not_seekable};
  const std::array<std::int64_t, 3> bases{0, opened.position, std::ssize(file(opened.inode).bytes)};
  if (whence >= bases.size() || offset < -bases[whence] ||
      offset > std::numeric_limits<SignedWord>::max() - bases[whence]) {
    throw GuestError{GuestError::invalid};
  }
  opened.position = static_cast<Word>(bases[whence] + offset);
  return opened.position;
}

std::span<const std::uint8_t> GuestFiles::read(Word fd, Word count) {
  Descriptor& opened = descriptor(fd);
  std::span<const std::uint8_t> bytes = file(opened.inode).bytes;
  bytes = bytes.subspan(std::min<std::size_t>(opened.position, bytes.size()));
  bytes = bytes.first(std::min<std::size_t>(count, bytes.size()));
  opened.position += bytes.size();
  return bytes;
}

std::span<std::uint8_t> GuestFiles::write(Word fd, Word count, Word now) {
  if (count == 0) return {};
  Descriptor& opened = descriptor(fd);
  File& target = files_.at(opened.inode);
  const std::size_t start = opened.appends ? target.bytes.size() : opened.position;
  const std::size_t largest = target.bytes.size() + (kMaxTotalBytes - total_bytes_);
  if (start >= largest) {
    throw GuestError{start > kMaxTotalBytes ? GuestError::too_big : GuestError::no_space};
  }
  const std::size_t end = std::min(start + count, largest);
  if (end > target.bytes.size()) {
    total_bytes_ += end - target.bytes.size();
    target.bytes.resize(end);
  }
  target.modified = now;
  opened.position = static_cast<Word>(end);
  return std::span(target.bytes).subspan(start, end - start);
}

GuestFiles::Descriptor& GuestFiles::descriptor(Word fd) {
  if (fd >= descriptors_.size() || !descriptors_[fd]) throw GuestError{GuestError::bad_descriptor};
  return *descriptors_[fd];
}

GuestFiles::Inode GuestFiles::find(const std::string& name) const {
  const auto found = names_.find(name);
  if (found == names_.end()) throw GuestError{GuestError::no_such_file};
  return found->second;
}

void GuestFiles::free_if_unused(Inode inode) {
  const auto refers = [&](const auto& slot) { return slot && slot->inode == inode; };
  if (file(inode).named || std::ranges::any_of(descriptors_, refers)) return;
  total_bytes_ -= file(inode).bytes.size();
  files_.erase(inode);
}

}  // namespace n2sim
