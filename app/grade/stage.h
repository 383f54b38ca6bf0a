// A case made ready to run on one program: its names resolved, and its caller and data in place.
#pragma once

#include "app/grade/link.h"
#include "testbench/bench/run.h"

namespace n2sim::grade {

class Stage {
 public:
  static constexpr const char* kCallerName = "the grader";

  // Words that nothing may write, with the words for a student who has.
  struct Fence {
    Address address = 0;
    Word size = 0;
    std::string where;
  };

  // Throws InputError, as address_of() does, if the program lacks a name that the case uses.
  // `salt` makes the markers and the return address differ from case to case.
  Stage(const Case& test, const Linked& linked, std::uint64_t salt);

  const Case& test() const { return test_; }
  const Linked& linked() const { return linked_; }
  const Program& program() const { return *setup_.program; }
  const Setup& setup() const { return setup_; }
  const std::vector<Fence>& fences() const { return fences_; }

  // `setup` is setup(), or a variant of it.
  Run start(Setup setup) const;

  Address address_of(const std::string& name) const;
  Word value_of(const Value& value) const;
  Address place_of(const Block& block) const;  // which lies in RAM

  bool calls() const { return !test_.call.empty(); }
  bool is_labs(Address address) const;                         // the harness's or the caller's
  Address caller() const { return caller_; }                   // a call, then a break
  Address scratch() const { return caller_ - kScratchBytes; }  // free for a few instructions
  Address stack_pointer() const { return sp_; }
  Address stack_floor() const { return end_; }
  Word marker(unsigned index) const;
  std::uint8_t junk(Address address) const;

 private:
  static constexpr Word kScratchBytes = 256;

  void lay_out(Program& program);
  std::vector<std::uint8_t> bytes_of(const Contents& contents, Address address) const;
  void give_registers();

  const Case& test_;
  const Linked& linked_;
  std::uint64_t salt_;
  Setup setup_;
  std::map<std::string, Address> own_names_;
  std::vector<Fence> fences_;
  Address caller_ = 0;
  Address end_ = 0;
  Address sp_ = 0;
};

void put_word(Memory& memory, Address address, Word word, Origin origin);

}  // namespace n2sim::grade
