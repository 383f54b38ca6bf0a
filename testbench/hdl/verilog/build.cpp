#include "testbench/hdl/verilog/build.h"

#include <fmt/core.h>

#include <algorithm>

#include "assembler/files.h"
#include "testbench/hdl/guest_files.h"
#include "testbench/hdl/process.h"
#include "testbench/hdl/text.h"
#include "testbench/hdl/tool_messages.h"
#include "testbench/hdl/verilog/glue.h"
#include "testbench/hdl/verilog/includes.h"
#include "testbench/hdl/verilog/modules.h"
#include "testbench/hdl/verilog/screen.h"

namespace n2sim::hdl {
namespace {

constexpr std::array kRuntimeFiles{"verilog_link.h", "verilog_glue.h", "verilog_runtime.cpp"};
// Without -fno-finite-loops, a loop that should hang might be optimised away. Vectors would read
// two signals as one just after each has been stored, which stalls the host.
constexpr std::string_view kCompilerFlags =
    "-std=gnu++17 -fno-finite-loops -w -pipe -fPIC -fvisibility=hidden -fvisibility-inlines-hidden "
    "-fno-stack-protector -fcf-protection=none -fno-tree-vectorize -ffunction-sections "
    "-faligned-new -DVL_TIME_CONTEXT";
constexpr std::string_view kVerilatorFlags =
    "--cc --prefix Vcore --Mdir model -O3 --x-assign fast --no-timing --assert -Wno-fatal "
    "-Wno-style -Wno-BLKANDNBLK --no-skip-identical";

void add_words(Command& command, std::string_view words) {
  for (const std::string_view word : split(words, ' ')) command.words.emplace_back(word);
}

// Without the Perl script around it, which takes longer than Verilating a small core.
fs::path find_verilator() {
  const fs::path script = find_tool("verilator", "verilator");
  const fs::path program = fs::canonical(script).parent_path() / "verilator_bin";
  return exists(program) ? program : script;
}

class VerilogBuild {
 public:
  VerilogBuild(const SourceSet& sources, const BuildOptions& options, bool internals)
      : sources_(sources), options_(options), internals_(internals) {}

  std::string key() const {
    std::string key = runtime_key();
    add_to_key(key, fmt::format("{} {}", internals_, trusted_));
    add_to_key(key, sources_.top);
    for (const std::string& define : sources_.defines) add_to_key(key, "-D" + define);
    for (const std::string& parameter : sources_.parameters) add_to_key(key, "-G" + parameter);
    for (const SourceFile& file : sources_.files) {
      add_to_key(key, fmt::format("{} {}", file.compiled, file.path.extension().string()));
      add_to_key(key, file.copy);
    }
    return key;
  }

  void build(const fs::path& entry) {
    work_ = entry / "work";
    create_directory(work_);
    const std::string text = preprocess();
    const std::vector<Token> tokens = read_tokens(text, sources_, trusted_);
    const Selection selection = select_modules(tokens, sources_);
    write_text(entry / kVerilatorLogName, verilate(selection));
    compile(selection.top);
    fs::rename(work_ / kLibraryName, entry / kLibraryName);
    remove_all(work_);
  }

 private:
  std::string preprocess() const {
    sources_.write_copies(work_);
    // Its messages go apart from the text, as the text is not yet known to be the user's to see.
    Command command{{verilator_, "-E", "-Wno-fatal", "-DN2SIM"}, work_};
    command.output_file = "preprocessed";
    for (const std::string& define : sources_.defines) command.words.push_back("-D" + define);
    for (std::size_t i = 0; i < sources_.files.size(); ++i) {
      if (sources_.files[i].compiled) command.words.push_back(sources_.copy_name(i));
    }
    const ToolResult result = run_tool(command, options_);
    std::string text = read_file(work_ / command.output_file);
    for (std::size_t i = 0; i < sources_.files.size(); ++i) remove(work_ / sources_.copy_name(i));
    if (result.succeeded) return text;

    ToolMessages messages = read_verilator_messages(result.output, sources_);
    std::erase_if(messages.errors, [](const Diagnostic& error) { return error.file.empty(); });
    for (Diagnostic& error : messages.errors) {
      if (!error.message.contains(kOutsideInclude)) continue;
      error.message =
          "this `include is of a file outside the given folders, so it is refused: "
          "give its folder as an include folder";
      error.column = 0;
    }
    throw_errors(messages, "Verilator's preprocessor", "", sources_);
  }

  // A .v file may be SystemVerilog, or Verilog with names such as `logic` and `break`.
  std::string verilate(const Selection& selection) const {
    show_progress(options_, fmt::format("Verilating {}{}", printable(selection.top),
                                        internals_ ? " with all its signals" : ""));
    const auto has_syntax_error = [](const ToolResult& result) {
      return !result.succeeded && result.output.contains("syntax error");
    };
    ToolResult result = run_verilator(selection, false);
    if (has_syntax_error(result)) {
      const ToolResult as_verilog = run_verilator(selection, true);
      if (!has_syntax_error(as_verilog)) result = as_verilog;
    }
    if (!result.succeeded) {
      throw_errors(read_verilator_messages(result.output, sources_), "Verilator", result.output,
                   sources_);
    }
    const fs::path dpi = work_ / "model/Vcore__Dpi.h";
    if (!trusted_ && exists(dpi) && read_file(dpi).contains(");")) {
      throw InputError("", "DPI calls C on this computer, so it is refused");
    }
    return result.output;
  }

  ToolResult run_verilator(const Selection& selection, bool old_keywords) const {
    std::string text;
    for (const std::span<const Token> part : selection.parts) {
      const bool old = old_keywords &&
                       lower(sources_.files[part[0].place.file].path.extension().string()) == ".v";
      text += fmt::format("{}{}{}", old ? "`begin_keywords \"1364-2005\"" : "",
                          screened(part, sources_, trusted_), old ? "`end_keywords\n" : "");
    }
    write_text(work_ / "n2sim-design.sv", text);
    write_text(work_ / "n2sim-open.vlt",
               fmt::format("{}{}", guest_file("backdoor.vlt"),
                           internals_ ? guest_file("internals.vlt") : ""));
    Command command{
        {verilator_, "--top-module", selection.top, "n2sim-open.vlt", "n2sim-design.sv"}, work_};
    add_words(command, kVerilatorFlags);
    for (const std::string& parameter : sources_.parameters)
      command.words.push_back("-G" + parameter);
    return run_tool(command, options_);
  }

  void compile(const std::string& top) const {
    const CacheEntry runtime(options_, "runtime", runtime_key(),
                             [&](const fs::path& folder) { build_runtime(folder); });
    show_progress(options_, "compiling " + printable(top));
    write_text(work_ / "model/all.cc", glue_unit(work_ / "model", top));
    Command command = compiler(work_, read_file(runtime.folder() / "root"));
    command.readable.push_back(runtime.folder());
    command.readable.append_range(installation_at(read_file(runtime.folder() / "compiler")));
    command.words.insert(command.words.end(),
                         {internals_ ? "-O1" : "-O2", "-I", runtime.folder(), "model/all.cc",
                          runtime.folder() / "verilog_runtime.o", "-o", kLibraryName});
    add_words(command,
              "-shared -pthread -s -Wl,--gc-sections,--no-undefined,-Bsymbolic,--wrap=fopen");
    require_success(run_tool(command, options_), "compile what Verilator made of the core");
  }

  std::string runtime_key() const {
    std::string key = tool_identity(verilator_) + tool_identity(compiler_);
    const char* root = std::getenv("VERILATOR_ROOT");
    add_to_key(key, root == nullptr ? "" : root);
    add_to_key(key, kCompilerFlags);
    add_to_key(key, guest_file("recipe"));
    for (const char* name : kRuntimeFiles) add_to_key(key, guest_file(name));
    return key;
  }

  // The limits are for the user's sources, and this has none.
  void build_runtime(const fs::path& folder) const {
    show_progress(options_, "compiling Verilator's library, which is done only once");
    BuildOptions options = options_;
    options.limits = {.trusted = true};
    const auto ask = [&](std::vector<std::string> words, std::string_view job) {
      const ToolResult asked = run_tool({std::move(words), folder}, options);
      require_success(asked, job);
      return fs::path(asked.output.substr(0, asked.output.find('\n')));
    };
    const fs::path root =
        ask({verilator_, "--getenv", "VERILATOR_ROOT"}, "find Verilator's headers");
    write_text(folder / "root", root.string());
    // The g++ on the PATH may be a script that starts one elsewhere. Its library is in
    // PREFIX/lib/gcc/TARGET/VERSION.
    const fs::path library = ask({compiler_, "-print-libgcc-file-name"}, "find the compiler");
    write_text(folder / "compiler",
               weakly_canonical(library.parent_path() / "../../../..").string());
    for (const char* name : kRuntimeFiles) write_text(folder / name, guest_file(name));
    std::vector commands(2, compiler(folder, root));
    add_words(commands[0], "-O1 -c verilog_runtime.cpp");
    add_words(commands[1], "-O2 -x c++-header verilog_glue.h -o precompiled");
    for (const ToolResult& result : run_tools(commands, options)) {
      require_success(result, "compile Verilator's library");
    }
    fs::rename(folder / "precompiled", folder / "verilog_glue.h.gch");
  }

  Command compiler(const fs::path& folder, const fs::path& root) const {
    Command command{{compiler_, "-I", root / "include", "-I", root / "include/vltstd"}, folder};
    command.readable = {root};
    add_words(command, kCompilerFlags);
    return command;
  }

  const SourceSet& sources_;
  const BuildOptions& options_;
  bool internals_;
  bool trusted_ = options_.limits.trusted;
  fs::path verilator_ = find_verilator();
  fs::path compiler_ = find_tool("g++", "g++");
  fs::path work_;
};

}  // namespace

std::unique_ptr<CacheEntry> build_verilog(const SourceSet& sources, const BuildOptions& options,
                                          bool internals) {
  VerilogBuild build(sources, options, internals);
  return std::make_unique<CacheEntry>(options, "verilog", build.key(),
                                      [&](const fs::path& entry) { build.build(entry); });
}

}  // namespace n2sim::hdl
