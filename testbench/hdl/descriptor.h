#pragma once

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace n2sim::hdl {

// An open file, from the call that opened it.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {
    if (number < 0) throw std::system_error(errno, std::generic_category(), "cannot open a file");
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(number_); }

  int get() const { return number_; }

 private:
  int number_;
};

}  // namespace n2sim::hdl
