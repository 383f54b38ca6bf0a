#include "waves/background_writer.h"

#include <future>
#include <vector>

namespace n2sim {
namespace {

class BackgroundWriter final : public WaveWriter {
 public:
  explicit BackgroundWriter(std::unique_ptr<WaveWriter> writer) : writer_(std::move(writer)) {}

  void declare(std::span<const WaveVariable> variables, const Texts& texts) override {
    growing_texts_ = &texts;
    writer_->declare(variables, texts_);
  }

  void write(Cycle cycle, std::span<const WaveChange> changes) override {
    if (filling_.counts.empty()) filling_.first = cycle;
    filling_.counts.push_back(changes.size());
    filling_.changes.insert(filling_.changes.end(), changes.begin(), changes.end());
    if (filling_.changes.size() + filling_.counts.size() < kBatchSize) return;
    pass_batch();
    // With both policies, the work is put off until it is waited for if no thread is to be had.
    if (!failure_) {
      work_ = std::async(std::launch::async | std::launch::deferred, [this] { write_batch(); });
    }
  }

  void check() const override {
    if (failure_) std::rethrow_exception(failure_);
  }

  void finish(Cycle last) override {
    pass_batch();
    check();
    write_batch();
    writer_->finish(last);
  }

 private:
  // About a millisecond of work, beside which starting a thread is cheap.
  static constexpr std::size_t kBatchSize = std::size_t{1} << 17;

  struct Batch {
    Cycle first = 0;
    std::vector<std::uint32_t> counts;  // of changes, for each cycle
    std::vector<WaveChange> changes;
  };

  void pass_batch() {
    try {
      if (work_.valid()) work_.get();
    } catch (const std::exception&) {
      failure_ = std::current_exception();
    }
    std::swap(filling_, full_);
    filling_.counts.clear();
    filling_.changes.clear();
    texts_.insert(texts_.end(), growing_texts_->begin() + std::ssize(texts_),
                  growing_texts_->end());
  }

  void write_batch() {
    Cycle cycle = full_.first;
    const WaveChange* next = full_.changes.data();
    for (const std::uint32_t count : full_.counts) {
      writer_->write(cycle++, {next, count});
      next += count;
    }
  }

  const Texts* growing_texts_ = nullptr;
  Batch filling_;
  std::exception_ptr failure_;

  // These are the second thread's while it works, so they keep clear of the first one's cache line.
  alignas(64) Texts texts_;
  std::unique_ptr<WaveWriter> writer_;
  Batch full_;
  std::future<void> work_;  // last, so that it is waited for before the others go
};

}  // namespace

std::unique_ptr<WaveWriter> in_background(std::unique_ptr<WaveWriter> writer) {
  return std::make_unique<BackgroundWriter>(std::move(writer));
}

}  // namespace n2sim
