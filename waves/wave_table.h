// A short trace kept in memory, for a diagram to be drawn from.
#pragma once

#include <algorithm>
#include <vector>

#include "waves/wave_writer.h"

namespace n2sim {

class WaveTable final : public WaveWriter {
 public:
  struct Column {
    WaveVariable variable;
    std::vector<std::uint64_t> values;  // one for each cycle
  };

  void declare(std::span<const WaveVariable> variables, const Texts& texts) override {
    for (const WaveVariable& variable : variables) columns_.push_back({variable});
    growing_texts_ = &texts;
  }
  void write(Cycle /*cycle*/, std::span<const WaveChange> changes) override {
    for (auto& [variable, values] : columns_) values.push_back(values.empty() ? 0 : values.back());
    for (const auto [variable, value] : changes) columns_[variable].values.back() = value;
  }
  void finish(Cycle /*last*/) override { texts_ = *growing_texts_; }

  // Null if there is no such variable.
  const Column* find(std::string_view scope, std::string_view name) const {
    const auto found = std::ranges::find_if(columns_, [&](const Column& column) {
      return column.variable.scope == scope && column.variable.name == name;
    });
    return found == columns_.end() ? nullptr : &*found;
  }
  const std::string& text(std::uint64_t value) const { return texts_.at(value); }

 private:
  std::vector<Column> columns_;
  const Texts* growing_texts_ = nullptr;
  Texts texts_;
};

}  // namespace n2sim
