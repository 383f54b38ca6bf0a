#include "testbench/hdl/verilog/screen.h"

#include <fmt/core.h>

#include "testbench/hdl/text.h"

namespace n2sim::hdl {
namespace {

constexpr std::string_view kHarmlessTasks =
    "$ $signed $unsigned $clog2 $bits $size $left $right $low $high $increment $dimensions "
    "$unpacked_dimensions $typename $cast $countones $countbits $onehot $onehot0 $isunknown "
    "$isunbounded $past $rose $fell $stable $changed $sampled $root $unit $time $stime $realtime "
    "$timeformat $printtimescale $random $urandom $urandom_range $display $displayb $displayh "
    "$displayo $write $writeb $writeh $writeo $strobe $strobeb $strobeh $strobeo $monitor "
    "$monitorb $monitorh $monitoro $monitoron $monitoroff $sformat $sformatf $swrite $info "
    "$warning $error $fatal $finish $stop $exit $readmemh $readmemb $test$plusargs $value$plusargs "
    "$dumpfile $dumpvars $dumpon $dumpoff $dumpall $dumpflush $dumplimit $itor $rtoi $bitstoreal "
    "$realtobits $ceil $floor $sqrt $pow $exp $ln $log10 $sin $cos $tan $setup $hold $setuphold "
    "$width $period $recovery $removal $recrem $skew";

// They have no bearing on a simulation by cycles. The second kind takes the rest of its line.
constexpr std::string_view kIdleDirectives =
    "`celldefine `endcelldefine `nounconnected_drive `delay_mode_distributed `delay_mode_path "
    "`delay_mode_unit `delay_mode_zero `accelerate `noaccelerate `enable_portfaults "
    "`disable_portfaults `suppress_faults `nosuppress_faults `protect `endprotect";
constexpr std::string_view kIdleDirectivesWithArguments =
    "`timescale `unconnected_drive `default_decay_time `default_trireg_strength `pragma `uselib";

std::string_view danger_of(std::string_view task) {
  if (task == "$system") return "runs a command on this computer";
  if (task.starts_with("$c") && task.find_first_not_of("0123456789", 2) == std::string_view::npos) {
    return "runs C++ on this computer";
  }
  if (task.starts_with("$writemem") ||
      is_among(task,
               "$fopen $fclose $fdisplay $fwrite $fstrobe $fmonitor $fread $fscanf $fgets "
               "$fgetc $fflush $feof $fseek $ftell $rewind")) {
    return "works on files";
  }
  return {};
}

std::string without_markers(std::string_view text, bool in_string) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool escaped = in_string && text[i] == '\\';
    if (escaped) ++i;
    const char c = text[i];
    if (c == '$' || c == '`' || (c == '"' && !in_string)) {
      result += fmt::format("{}{:03o}", in_string ? '\\' : '_', static_cast<int>(c));
    } else {
      result += escaped ? std::string{'\\', c} : std::string{c};
    }
  }
  return result;
}

class Screen {
 public:
  Screen(std::span<const Token> tokens, const SourceSet& sources, bool trusted)
      : tokens_(tokens), sources_(sources), trusted_(trusted) {}

  std::string write() {
    for (; at_ < tokens_.size(); ++at_) {
      const Token& token = tokens_[at_];
      switch (token.kind) {
        case Token::Kind::directive: directive(token); break;
        case Token::Kind::task: task(token); break;
        case Token::Kind::word: word(token); break;
        case Token::Kind::other: put(token, token.text); break;
        default:
          put(token, trusted_ ? token.text
                              : without_markers(token.text, token.kind == Token::Kind::string));
      }
    }
    return text_ + '\n';
  }

 private:
  const Token& next() const {
    static constexpr Token kNone{};
    return at_ + 1 < tokens_.size() ? tokens_[at_ + 1] : kNone;
  }

  void word(const Token& token) {
    if (next().kind == Token::Kind::string && is_among(token.text, "import export") && !trusted_) {
      sources_.refuse(token.place, "DPI calls C on this computer");
    }
    // Their checks would fail on the state before reset, and on values that have not settled.
    if (is_among(token.text, "unique unique0 priority") &&
        is_among(next().text, "case casez casex if")) {
      return;
    }
    put(token, token.text);
  }

  void task(const Token& token) {
    if (trusted_ || is_among(token.text, kHarmlessTasks)) return put(token, token.text);
    const std::string_view danger = danger_of(token.text);
    const bool in_name = token.joined && at_ > 0 && tokens_[at_ - 1].kind == Token::Kind::word;
    if (in_name && (danger.empty() || next().text != "(")) {
      return put(token, without_markers(token.text, false));
    }
    sources_.refuse(
        token.place,
        fmt::format("{} {}", token.text, danger.empty() ? "is not known to be harmless" : danger));
  }

  void directive(const Token& token) {
    if (is_among(token.text, "`default_nettype `resetall `begin_keywords `end_keywords")) {
      return put(token, token.text);
    }
    if (token.text.starts_with("`systemc_") || is_among(token.text, "`verilator_config `verilog")) {
      if (trusted_) return put(token, token.text);
      sources_.refuse(token.place, fmt::format("{} reaches into the simulator's C++", token.text));
    }
    if (is_among(token.text, kIdleDirectives)) return;
    // The preprocessor passes on a macro that it does not know.
    if (!is_among(token.text, kIdleDirectivesWithArguments)) {
      throw InputError({sources_.diagnostic(
          token.place, fmt::format("the macro {} is not defined: `include the file that defines "
                                   "it, or give that file before this one",
                                   token.text))});
    }
    for (bool after_slash = false; next().place.line == token.place.line;) {
      const std::string_view argument = tokens_[++at_].text;
      if (after_slash && argument.ends_with('s') && token.text == "`timescale") return;
      after_slash |= argument == "/";
    }
  }

  // At the token's own line and column, so that Verilator's messages point at the user's text.
  void put(const Token& token, std::string_view text) {
    const Place& place = token.place;
    if (text_.empty() || place.file != place_.file || place.line != place_.line) {
      text_ +=
          place.file == place_.file && place.line == place_.line + 1 && !text_.empty()
              ? "\n"
              : fmt::format("\n`line {} \"{}\" 0\n", place.line, sources_.copy_name(place.file));
      place_ = {place.file, place.line, 1};
    }
    const bool needs_space = !token.joined && place_.column > 1;
    const unsigned column = std::max(place.column, place_.column + (needs_space ? 1 : 0));
    text_.append(token.joined && place_.column > 1 ? 0 : column - place_.column, ' ').append(text);
    place_.column = column + text.size();
  }

  std::span<const Token> tokens_;
  const SourceSet& sources_;
  bool trusted_;
  std::size_t at_ = 0;
  std::string text_;
  Place place_;
};

}  // namespace

std::string screened(std::span<const Token> tokens, const SourceSet& sources, bool trusted) {
  return Screen(tokens, sources, trusted).write();
}

}  // namespace n2sim::hdl
