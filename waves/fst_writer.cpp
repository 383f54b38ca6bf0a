#include "waves/fst_writer.h"

#include <fmt/core.h>
#include <gtkwave/fstapi.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <vector>

#include "assembler/diagnostic.h"

namespace n2sim {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_in_temporary_folder() {
  throw InputError({},
                   fmt::format("cannot build the FST file in the temporary folder ($TMPDIR): {}",
                               std::strerror(errno)));
}

// The library reports no failure to write, but leaves errno as that set it.
template <class Work>
void checking_writes(Work work) {
  errno = 0;
  work();
  if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO) {
    fail_in_temporary_folder();
  }
}

class TemporaryFolder {
 public:
  TemporaryFolder() {
    std::error_code error;
    path_ = fs::temp_directory_path(error) / "n2sim-XXXXXX";
    errno = error.value();
    if (error || mkdtemp(path_.data()) == nullptr) fail_in_temporary_folder();
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  std::string file() const { return path_ + "/trace.fst"; }

 private:
  std::string path_;
};

class FstWriter final : public WaveWriter, ScopeVisitor {
 public:
  explicit FstWriter(WaveFile out)
      : out_(std::move(out)), file_(fstWriterCreate(folder_.file().c_str(), 1), fstWriterClose) {
    if (!file_) fail_in_temporary_folder();
    fstWriterSetPackType(file_.get(), FST_WR_PT_LZ4);
    fstWriterSetTimescaleFromString(file_.get(), "1ns");
    fstWriterSetVersion(file_.get(), "n2sim");
  }

  void declare(std::span<const WaveVariable> variables, const Texts& texts) override {
    texts_ = &texts;
    visit(variables);
  }

  void write(Cycle cycle, std::span<const WaveChange> changes) override {
    void* file = file_.get();
    const std::uint64_t time = cycle * kNanosecondsPerCycle;
    if (unflushed_ >= kChangesPerBlock) [[unlikely]] {
      unflushed_ = 0;
      fstWriterFlushContext(file);  // at the next change of time
      checking_writes([&] { fstWriterEmitTimeChange(file, time); });
    } else {
      fstWriterEmitTimeChange(file, time);
    }
    const fstHandle clock = variables_.front().handle;
    fstWriterEmitValueChange(file, clock, "1");
    for (const auto [variable, value] : changes) {
      const auto [handle, width] = variables_[variable];
      if (width == WaveVariable::kText) {
        const std::string_view text = value == 0 ? std::string_view(" ") : (*texts_)[value];
        fstWriterEmitVariableLengthValueChange(file, handle, text.data(), text.size());
      } else {
        std::array<char, 64> digits;
        write_binary(digits.data(), value, width);
        fstWriterEmitValueChange(file, handle, digits.data());
      }
    }
    fstWriterEmitTimeChange(file, time + kNanosecondsPerCycle / 2);
    fstWriterEmitValueChange(file, clock, "0");
    unflushed_ += changes.size() + 2;
  }

  void finish(Cycle last) override {
    checking_writes([&] {
      fstWriterEmitTimeChange(file_.get(), (last + 1) * kNanosecondsPerCycle);
      file_.reset();
    });
    std::ifstream whole(folder_.file(), std::ios::binary);
    std::vector<char> block(std::size_t{1} << 16);
    while (whole.read(block.data(), std::ssize(block)), whole.gcount() > 0) {
      out_.write({block.data(), static_cast<std::size_t>(whole.gcount())});
    }
    if (!whole.eof()) fail_in_temporary_folder();
  }

 private:
  // The library walks a block once for each variable. Its own blocks are 128 MB, which makes every
  // step of that a cache miss.
  static constexpr std::size_t kChangesPerBlock = std::size_t{1} << 15;

  struct Variable {
    fstHandle handle = 0;
    unsigned width = 0;
  };

  void enter_scope(const std::string& name) override {
    fstWriterSetScope(file_.get(), FST_ST_VCD_MODULE, name.c_str(), nullptr);
  }
  void leave_scope() override { fstWriterSetUpscope(file_.get()); }
  void add_variable(const std::string& name, unsigned width) override {
    const fstVarType type = width == WaveVariable::kText ? FST_VT_GEN_STRING : FST_VT_VCD_WIRE;
    variables_.push_back(
        {fstWriterCreateVar(file_.get(), type, FST_VD_IMPLICIT, width, name.c_str(), 0), width});
  }

  WaveFile out_;
  TemporaryFolder folder_;
  std::unique_ptr<void, void (*)(void*)> file_;
  const Texts* texts_ = nullptr;
  std::vector<Variable> variables_;
  std::size_t unflushed_ = 0;
};

}  // namespace

std::unique_ptr<WaveWriter> make_fst_writer(WaveFile file) {
  return std::make_unique<FstWriter>(std::move(file));
}

}  // namespace n2sim
