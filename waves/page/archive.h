// All the data of a page: a table of texts, and named columns of integers. script/archive.js reads
// it. As it goes into the page in base64, no text can be taken for markup.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

namespace n2sim::page {

using Number = std::int64_t;
inline constexpr Number kNone = -1;

// Kept as the differences between neighbours, which are small and repeat.
class Column {
 public:
  void add(Number value);

  Number size() const { return size_; }
  Number last() const { return last_; }
  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
  Number size_ = 0;
  Number last_ = kNone;
};

// A value in time, as its changes. It starts as kNone. Times count from the start of the window.
class Track {
 public:
  Track(Column& times, Column& values) : times_(&times), values_(&values) {}

  void set(Number time, Number value) {
    if (value == values_->last()) return;
    times_->add(time);
    values_->add(value);
  }

 private:
  Column* times_;
  Column* values_;
};

class Archive {
 public:
  using Fields = std::initializer_list<std::pair<std::string_view, Number>>;

  // The number of a text; kNone for the empty one.
  Number text(std::string_view text);
  Column& column(const std::string& name) { return columns_[name]; }
  Track track(const std::string& name) { return {column(name + ".at"), column(name + ".is")}; }
  // A table is a column "table.field" for each field.
  void add_row(std::string_view table, Fields fields);

  std::string to_base64() const;

 private:
  std::deque<std::string> texts_;
  std::unordered_map<std::string_view, Number> text_numbers_;
  std::map<std::string, Column> columns_;
};

}  // namespace n2sim::page
