#include "waves/vcd_writer.h"

#include <fmt/core.h>

#include <bit>
#include <charconv>
#include <utility>
#include <vector>

namespace n2sim {
namespace {

std::string code_of(std::size_t index) {
  constexpr std::size_t kLetters = '~' - '%' + 1;  // clear of '#' and '$', which start commands
  std::string code(1, static_cast<char>('%' + index % kLetters));
  if (index >= kLetters) code += code_of(index / kLetters);
  return code;
}

// Text is GTKWave's extension, which Surfer reads too. A value ends at white space.
std::string vcd_text(std::string_view text) {
  std::string escaped = "s";
  for (const unsigned char c : text.empty() ? " " : text) {
    const bool plain = c > ' ' && c <= '~' && c != '\\';
    escaped += plain ? std::string(1, static_cast<char>(c)) : fmt::format("\\{:03o}", c);
  }
  return escaped;
}

// A few characters, which take one move to write.
template <std::size_t kRoom>
struct Snippet {
  std::array<char, kRoom> characters{};
  std::size_t size = 0;

  char* write(char* out) const {
    std::memcpy(out, characters.data(), kRoom);
    return out + size;
  }
};

class VcdWriter final : public WaveWriter, ScopeVisitor {
 public:
  explicit VcdWriter(WaveFile file) : file_(std::move(file)) {}

  void declare(std::span<const WaveVariable> variables, const Texts& texts) override {
    texts_ = &texts;
    header_ = "$version n2sim $end\n$timescale 1ns $end\n";
    visit(variables);
    header_ += "$enddefinitions $end\n";
  }

  void write(Cycle cycle, std::span<const WaveChange> changes) override {
    static_assert(kNanosecondsPerCycle == 10, "a time is the cycle with one more digit");
    if (escaped_.size() != texts_->size() || buffer_.empty()) [[unlikely]]
      take_new_texts();
    if (!started_) [[unlikely]] {
      file_.write(header_);
      set_time(cycle);
    }
    const Snippet<24> time = time_;
    // Counted on now, as reading digits that were only just written would stall.
    if (cycle % 10 == 9 || cycle == 0) {
      set_time(cycle + 1);
    } else {
      ++time_.characters[time_.size - 1];
    }

    char* out = time.write(buffer_.data() + used_);
    out = started_ ? put(out, "0\n1%\n") : put(out, "0\n$dumpvars\n1%\n");
    const Variable* variables = variables_.data();  // or each character written might change it
    for (const auto [variable, value] : changes) {
      const Variable declared = variables[variable];
      if (declared.width == 1) {
        *out++ = static_cast<char>('0' + value);
      } else if (declared.width == WaveVariable::kText) {
        out = put(out, escaped_[value]);
      } else {
        *out++ = 'b';
        out = write_binary(out, value, std::bit_width(value | 1));
      }
      out = declared.ending.write(out);
    }
    if (!started_) out = put(out, "$end\n");
    started_ = true;
    used_ = put(time.write(out), "5\n0%\n") - buffer_.data();
    if (used_ >= kFlushBytes) flush();
  }

  void finish(Cycle last) override {
    flush();
    file_.write(fmt::format("#{}\n", (last + 1) * kNanosecondsPerCycle));
  }

 private:
  static constexpr std::size_t kFlushBytes = std::size_t{1} << 17;

  struct Variable {
    unsigned width = 0;
    Snippet<8> ending;  // of a line that changes it
  };

  static char* put(char* out, std::string_view text) {
    std::memcpy(out, text.data(), text.size());
    return out + text.size();
  }

  void set_time(Cycle cycle) {
    char* digits = time_.characters.data() + 1;
    time_.size = cycle == 0 ? 1 : 1 + std::to_chars(digits, digits + 20, cycle).ptr - digits;
  }

  void enter_scope(const std::string& name) override {
    header_ += fmt::format("$scope module {} $end\n", name);
  }
  void leave_scope() override { header_ += "$upscope $end\n"; }
  void add_variable(const std::string& name, unsigned width) override {
    const std::string code = code_of(variables_.size());
    header_ +=
        fmt::format("$var {} {} {} {} $end\n", width == WaveVariable::kText ? "string" : "wire",
                    std::max(width, 1U), code, name);
    auto& [characters, size] = variables_.emplace_back(Variable{width}).ending;
    size = fmt::format("{}{}\n", width == 1 ? "" : " ", code)
               .copy(characters.data(), characters.size());
  }

  // Keeps room for the longest cycle that there can be, so that write() need not check.
  void take_new_texts() {
    constexpr std::size_t kLongestNumber = 80;
    std::size_t longest = 0;
    while (escaped_.size() < texts_->size()) {
      longest =
          std::max(longest, escaped_.emplace_back(vcd_text((*texts_)[escaped_.size()])).size());
    }
    std::size_t room = kFlushBytes + 2 * kLongestNumber;
    for (const Variable& variable : variables_) {
      room += kLongestNumber + (variable.width == WaveVariable::kText ? longest : 0);
    }
    if (room > buffer_.size()) buffer_.resize(room);
  }

  void flush() { file_.write({buffer_.data(), std::exchange(used_, 0)}); }

  WaveFile file_;
  std::string header_;
  Snippet<24> time_{{'#'}};  // of the cycle, but for its last digit
  const Texts* texts_ = nullptr;
  std::vector<std::string> escaped_;
  std::vector<Variable> variables_;
  std::vector<char> buffer_;
  std::size_t used_ = 0;
  bool started_ = false;
};

}  // namespace

std::unique_ptr<WaveWriter> make_vcd_writer(WaveFile file) {
  return std::make_unique<VcdWriter>(std::move(file));
}

}  // namespace n2sim
