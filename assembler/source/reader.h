// Hands out statements from a stack of files, macro expansions and repetitions.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <span>

#include "assembler/source/macro.h"

namespace n2sim::assembly {

// How much text has been produced rather than read, over all files.
struct ExpansionBudget {
  std::uint64_t statements = 0;
  std::uint64_t bytes = 0;
  std::uint64_t references = 0;
};

class Reader {
 public:
  Reader(Sources& sources, Reporter& reporter, ExpansionBudget& budget, Dialect dialect)
      : sources_(sources), reporter_(reporter), budget_(budget), dialect_(dialect) {}

  void push_file(std::uint32_t file, Place from, bool read_before);
  void push_call(std::shared_ptr<const Macro> macro, std::vector<std::string> arguments,
                 Place from);
  // With a parameter, `values` has one for each round.
  void push_repetition(std::shared_ptr<const Macro> macro, std::uint64_t rounds,
                       std::vector<std::string> values);

  // False at the end of the outermost file. The text lasts until the next call.
  bool next(Cursor& statement);

  // Takes the statements up to the directive `close` that matches, minding those that `open`
  // another such block. Throws StatementError if there is none.
  std::vector<StoredStatement> take_block(std::span<const std::string_view> open,
                                          std::string_view close, Place start);

  // Values that wait for linking take far more memory than their text does.
  void charge_references(std::uint64_t count, Place place);

  std::size_t depth() const { return frames_.size(); }
  std::size_t expansion_depth() const { return frames_.size() - files_; }
  bool in_expansion() const { return frames_.back().macro != nullptr; }
  void leave_expansion();
  void leave_all();

 private:
  struct Frame {
    std::string_view rest;  // of the file, or of the body's current statement
    Place place;            // of the start of `rest`
    bool verbatim = true;
    bool counted = true;  // against the budget
    bool finished = false;

    std::shared_ptr<const Macro> macro;  // null for a file
    std::vector<std::string> arguments;
    std::uint64_t rounds = 1;
    std::uint64_t round = 0;
    std::size_t next_statement = 0;
    std::uint32_t call = 0;
    std::uint64_t serial = 0;
    std::string expanded;
  };

  void push_expansion(Frame frame, Place from);
  bool next_in_frame(Cursor& statement);
  bool refill(Frame& frame);
  void charge(std::uint64_t statements, std::uint64_t bytes, Place place);

  Sources& sources_;
  Reporter& reporter_;
  ExpansionBudget& budget_;
  Dialect dialect_;
  std::deque<Frame> frames_;
  std::size_t files_ = 0;
  std::uint64_t calls_ = 0;  // the value of \@
};

}  // namespace n2sim::assembly
