#include "testbench/hdl/verilog/verilog_design.h"

#include <dlfcn.h>

#include <algorithm>

#include "assembler/files.h"
#include "testbench/hdl/guest/verilog_link.h"
#include "testbench/hdl/instance_support.h"
#include "testbench/hdl/text.h"
#include "testbench/hdl/tool_messages.h"
#include "testbench/hdl/verilog/build.h"
#include "testbench/hdl/verilog/includes.h"
#include "testbench/hdl/verilog/watchdog.h"

namespace n2sim::hdl {
namespace {

// It is never unloaded: the design may have left handlers for the end of the thread.
const guest::Library& open_library(const CacheEntry& entry, const Limits& limits) {
  const fs::path path = entry.folder() / kLibraryName;
  void* handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* function = handle == nullptr ? nullptr : dlsym(handle, guest::kEntryName);
  if (function == nullptr) {
    throw InputError(entry.folder().string(),
                     fmt::format("cannot load this build ({}): delete the folder", dlerror()));
  }
  const guest::Library& library = *reinterpret_cast<guest::Entry>(function)();
  if (library.state_bytes > limits.memory_bytes) throw InputError("", out_of_memory(limits).what());
  return library;
}

class VerilogInstance final : public Instance, guest::Host {
 public:
  VerilogInstance(const guest::Library& library, std::size_t ports, const SourceSet& sources,
                  const Limits& limits, std::optional<CoreFailure>& lasting_failure)
      : Instance(ports),
        library_(library),
        sources_(sources),
        limits_(limits),
        lasting_failure_(lasting_failure),
        watchdog_(limits, library.escape) {}

  ~VerilogInstance() override {
    if (model_ != nullptr && !watchdog_.cut_short()) library_.destroy(model_);
  }

  void power_up(const StartOptions& options) {
    internals_ = options.internals;
    steps_ = library_.steps_for(options.clock);
    const int seed =
        options.random_seed ? static_cast<int>(*options.random_seed % 0x7fffffff + 1) : 0;
    if (!watchdog_.watch(
            [&] { return library_.create(&model_, this, pins(), options.clock, seed); })) {
      fail();
    }
  }

  void settle() override { step(steps_.settle); }
  void rise() override { step(steps_.rise); }
  void cycle() override { step(steps_.cycle); }

  const std::vector<Signal>& signals() const override { return signals_; }

  std::span<const Value> sample() override {
    values_.assign(storage_.size(), 0);
    for (std::size_t i = 0; i < storage_.size(); ++i) {
      std::memcpy(&values_[i], storage_[i].data(), storage_[i].size());
    }
    return values_;
  }

  std::span<std::byte> memory(std::string_view instance, std::string_view variable) override {
    const std::string wanted = fmt::format(".{}.{}", instance, variable);
    for (const auto& [path, storage] : memories_) {
      if (path.ends_with(wanted)) return storage;
    }
    return {};
  }

  std::string take_output() override { return sources_.with_real_names(printed_.take()); }

 private:
  using Kind = CoreFailure::Kind;

  void step(bool (*function)(guest::Model*)) {
    if (failure_ || !watchdog_.watch([&] { return function(model_); })) [[unlikely]]
      fail();
  }

  [[noreturn, gnu::noinline]] void fail() {
    switch (watchdog_.alarm()) {
      case Watchdog::Alarm::none: break;
      case Watchdog::Alarm::hung: failure_ = hung(limits_); break;
      case Watchdog::Alarm::out_of_time: failure_ = out_of_time(limits_); break;
      case Watchdog::Alarm::crashed: failure_ = crashed(watchdog_.crash_signal()); break;
      // Its memory may not be given back, so another instance would add as much again.
      case Watchdog::Alarm::out_of_memory: lasting_failure_ = failure_ = out_of_memory(limits_);
    }
    throw CoreFailure(failure_.value());
  }

  void print(const char* text) override { printed_.add(text); }

  void stopping(guest::Stop why, const char* file, int line, const char* message) override {
    const std::string place =
        line == 0 ? "" : sources_.with_real_names(fmt::format(" at {}:{}", file, line));
    const std::string_view text = message;
    if (why == guest::Stop::finish) {
      failure_.emplace(Kind::finished, "the core called $finish" + place);
    } else if (why == guest::Stop::no_memory) {
      failure_ = out_of_memory(limits_);
    } else if (why == guest::Stop::stop) {
      const auto reason = assertion_text(fmt::format("{}:{}: Assertion failed in ", file, line));
      failure_ =
          reason ? CoreFailure(Kind::assertion, "the core failed an assertion" + place + *reason)
                 : CoreFailure(Kind::finished, "the core called $stop" + place);
    } else if (text.contains("did not converge")) {
      failure_ = unsettled();
    } else {
      failure_.emplace(Kind::crashed,
                       fmt::format("the core stopped{}: {}", place, printable(text)));
    }
  }

  // A failed assert, $error and $fatal print `marker`, the scope and their text, and then stop.
  std::optional<std::string> assertion_text(const std::string& marker) const {
    const std::string& tail = printed_.tail();
    const std::size_t at = tail.rfind(marker);
    if (at == std::string::npos) return std::nullopt;
    const std::size_t end = std::min(tail.find('\n', at), tail.size());
    const std::size_t start = std::min(tail.find(": ", at + marker.size()), end);
    return printable(tail.substr(start, end - start));
  }

  std::FILE* open(const char* name, const char* mode) override {
    const bool reads = std::string_view(mode) == "r";
    std::vector<fs::path> folders = sources_.search;
    folders.insert(limits_.trusted ? folders.begin() : folders.end(), fs::path());
    bool allowed = limits_.trusted;
    for (const fs::path& folder : folders) {
      const fs::path path = folder / name;
      std::error_code error;
      if (!limits_.trusted && (!reads || !sources_.may_read(path))) continue;
      allowed = true;
      if (reads && !is_regular_file(path, error)) continue;
      if (std::FILE* file = std::fopen(path.c_str(), mode)) return file;
    }
    failure_.emplace(Kind::file_access,
                     fmt::format("the core opens '{}', which {}", printable(name),
                                 allowed ? "is not in the given folders"
                                         : "lies outside the given folders, so it is refused"));
    return nullptr;
  }

  void declare(const guest::Variable& variable) override {
    constexpr int kMaxShownWords = 256;
    auto* storage = static_cast<std::byte*>(variable.storage);
    const std::string_view scope = variable.scope;
    if (variable.words != 0) {
      memories_.emplace_back(fmt::format(".{}.{}", scope, variable.name),
                             std::span(storage, variable.words * variable.word_bytes));
    }
    // The scope TOP only repeats the ports.
    if (!internals_ || scope == "TOP" || variable.words > kMaxShownWords) return;
    for (int i = 0; i < std::max(variable.words, 1); ++i, storage += variable.word_bytes) {
      const std::string index =
          variable.words == 0 ? "" : fmt::format("_{}", variable.first_index + i);
      add_pieces(signals_, {std::string(scope), variable.name + index, variable.width});
      for (std::size_t at = 0; storage_.size() < signals_.size(); at += sizeof(Value)) {
        storage_.emplace_back(storage + at, std::min(sizeof(Value), variable.word_bytes - at));
      }
    }
  }

  const guest::Library& library_;
  const SourceSet& sources_;
  const Limits& limits_;
  std::optional<CoreFailure>& lasting_failure_;
  Watchdog watchdog_;
  guest::Model* model_ = nullptr;
  guest::Steps steps_{};
  std::optional<CoreFailure> failure_;
  Printed printed_;
  bool internals_ = false;
  std::vector<Signal> signals_;
  std::vector<std::span<const std::byte>> storage_;
  std::vector<Value> values_;
  std::vector<std::pair<std::string, std::span<std::byte>>> memories_;
};

class VerilogDesign final : public Design {
 public:
  VerilogDesign(SourceSet sources, BuildOptions options)
      : sources_(std::move(sources)), options_(std::move(options)) {
    gather_includes(sources_, options_.limits.trusted);
    const auto entry = build_verilog(sources_, options_, false);
    fast_ = &open_library(*entry, options_.limits);
    top_ = fast_->top;
    for (const guest::PortEntry* port = fast_->ports; port->name != nullptr; ++port) {
      ports_.push_back({port->name, static_cast<Direction>(port->direction), port->width});
    }
    files_ = sources_.all_paths();
    warnings_ =
        read_verilator_messages(read_file(entry->folder() / kVerilatorLogName), sources_).warnings;
  }

  std::unique_ptr<Instance> start(const StartOptions& options) const override {
    if (lasting_failure_) throw CoreFailure(*lasting_failure_);
    if (options.internals && open_ == nullptr) {
      open_ = &open_library(*build_verilog(sources_, options_, true), options_.limits);
    }
    auto instance =
        std::make_unique<VerilogInstance>(options.internals ? *open_ : *fast_, ports_.size(),
                                          sources_, options_.limits, lasting_failure_);
    instance->power_up(options);
    return instance;
  }

 private:
  SourceSet sources_;
  BuildOptions options_;
  const guest::Library* fast_ = nullptr;
  mutable const guest::Library* open_ = nullptr;
  mutable std::optional<CoreFailure> lasting_failure_;
};

}  // namespace

std::shared_ptr<const Design> load_verilog(SourceSet sources, const BuildOptions& options) {
  return std::make_shared<VerilogDesign>(std::move(sources), options);
}

}  // namespace n2sim::hdl
