#include "testbench/hdl/vhdl/vhdl_design.h"

#include <algorithm>
#include <charconv>
#include <ranges>

#include "testbench/hdl/cache.h"
#include "testbench/hdl/confinement.h"
#include "testbench/hdl/guest_files.h"
#include "testbench/hdl/instance_support.h"
#include "testbench/hdl/tool_messages.h"
#include "testbench/hdl/vhdl/entities.h"
#include "testbench/hdl/vhdl/ghdl.h"

namespace n2sim::hdl {
namespace {

using guest::Channel;
using guest::Order;
using IdleGhdls = std::vector<std::unique_ptr<Ghdl>>;

// What GHDL found in the design.
struct Nets {
  std::vector<std::uint32_t> of_ports;
  std::vector<Signal> signals;
};

class VhdlInstance final : public Instance {
 public:
  VhdlInstance(std::unique_ptr<Ghdl> ghdl, IdleGhdls& idle, const SourceSet& sources,
               std::size_t ports)
      : Instance(ports), ghdl_(std::move(ghdl)), idle_(idle), sources_(sources) {}

  ~VhdlInstance() override {
    if (ghdl_->end_simulation()) idle_.push_back(std::move(ghdl_));
  }

  void power_up(const std::vector<Port>& ports, const Nets& nets, const StartOptions& options) {
    Channel& channel = ghdl_->channel();
    nets_of_ports_ = nets.of_ports;
    channel.clock_net = ~0U;
    for (std::size_t i = 0; i < ports.size(); ++i) {
      if (ports[i].direction != Direction::input) {
        channel.output_nets[outputs_.size()] = nets.of_ports[i];
        outputs_.push_back(i);
      } else if (i == options.clock) {
        channel.clock_net = nets.of_ports[i];
      } else {
        channel.input_nets[inputs_.size()] = nets.of_ports[i];
        channel.inputs[inputs_.size()] = 0;
        inputs_.push_back(i);
      }
    }
    channel.input_count = inputs_.size();
    channel.output_count = outputs_.size();
    if (options.internals) signals_ = nets.signals;
    ghdl_->start_simulation();
    read_outputs();
  }

  void settle() override { step(Order::settle); }
  void rise() override { step(Order::rise); }
  void cycle() override { step(Order::cycle); }

  void coast(const Idling& idling, std::uint64_t& now, std::uint64_t last) override {
    static_assert(Idling::kMaxStrobes == Channel::kMaxStrobes);
    Channel& channel = ghdl_->channel();
    channel.strobe_count = 0;
    for (const auto& [port, level] : idling.strobes | std::views::take(Idling::kMaxStrobes)) {
      channel.strobes[channel.strobe_count++] = {nets_of_ports_.at(port), level ? '1' : '0'};
    }
    channel.data_input = std::ranges::find(inputs_, idling.data_port) - inputs_.begin();
    channel.first_data = idling.first_data;
    channel.later_data = idling.later_data;
    channel.most_idle_cycles = last - std::min(now, last);
    channel.idle_cycles.store(0, std::memory_order_relaxed);
    try {
      step(Order::coast);
    } catch (const CoreFailure&) {
      now += channel.idle_cycles;
      throw;
    }
    now += channel.idle_cycles;
  }

  const std::vector<Signal>& signals() const override { return signals_; }

  std::span<const Value> sample() override {
    if (!failure_ && !signals_.empty()) ask(Order::sample);
    return {ghdl_->channel().samples, signals_.size()};
  }

  std::span<std::byte> memory(std::string_view /*instance*/,
                              std::string_view /*variable*/) override {
    return {};
  }

  std::string take_output() override {
    std::string text = ghdl_->take_output();
    // GHDL's own account of the end, which the failure's message has in short.
    const std::size_t account = failure_ ? text.find(":error: ") : std::string::npos;
    if (account != std::string::npos) text.erase(text.rfind('\n', account) + 1);
    return sources_.with_real_names(text);
  }

 private:
  void step(Order order) {
    if (failure_) throw CoreFailure(*failure_);
    Channel& channel = ghdl_->channel();
    for (std::size_t i = 0; i < inputs_.size(); ++i) channel.inputs[i] = pins_[inputs_[i]];
    ask(order);
    read_outputs();
  }

  void ask(Order order) {
    try {
      ghdl_->ask(order);
    } catch (const CoreFailure& failure) {
      failure_ = failure;
      throw;
    }
  }

  void read_outputs() {
    const Channel& channel = ghdl_->channel();
    for (std::size_t i = 0; i < outputs_.size(); ++i) {
      pins_[outputs_[i]] = channel.outputs[i].value;
      unknown_[outputs_[i]] = channel.outputs[i].unknown;
    }
  }

  std::unique_ptr<Ghdl> ghdl_;
  IdleGhdls& idle_;
  const SourceSet& sources_;
  std::vector<std::uint32_t> nets_of_ports_;
  std::vector<std::size_t> inputs_;
  std::vector<std::size_t> outputs_;
  std::vector<Signal> signals_;
  std::optional<CoreFailure> failure_;
};

CacheEntry build_plugin(const fs::path& ghdl, const BuildOptions& options) {
  static constexpr std::array kFiles{"ghdl_channel.h", "ghdl_plugin.cpp"};
  std::string key = tool_identity(ghdl);
  for (const char* name : kFiles) add_to_key(key, guest_file(name));
  return {options, "plugin", key, [&](const fs::path& folder) {
            show_progress(options, "compiling the link to GHDL, which is done only once");
            for (const char* name : kFiles) write_text(folder / name, guest_file(name));
            BuildOptions own = options;
            own.limits = {.trusted = true};
            const std::string compiler = find_tool("g++", "g++");
            for (const std::vector<std::string>& words :
                 {std::vector<std::string>{ghdl, "--vpi-compile", compiler, "-std=c++17", "-O2",
                                           "-c", "ghdl_plugin.cpp"},
                  {ghdl, "--vpi-link", compiler, "-o", "n2sim.vpi", "ghdl_plugin.o"}}) {
              require_success(run_tool({words, folder}, own), "compile the link to GHDL");
            }
          }};
}

CacheEntry keep_copies(const SourceSet& sources, const BuildOptions& options) {
  std::string key;
  for (const SourceFile& file : sources.files) add_to_key(key, file.copy);
  return {options, "vhdl", key, [&](const fs::path& folder) { sources.write_copies(folder); }};
}

// VHDL-2008 reserved these, and older designs have them as names.
bool mentions_newer_keyword(const Diagnostic& error) {
  std::string line = lower(error.source_line);
  std::ranges::replace_if(line, std::not_fn(is_word_part), ' ');
  return std::ranges::any_of(split(line, ' '), [](std::string_view word) {
    return is_among(word,
                    "assume context cover default force parameter property protected release "
                    "restrict sequence strong vmode vprop vunit");
  });
}

class VhdlDesign final : public Design {
 public:
  VhdlDesign(SourceSet sources, BuildOptions options)
      : sources_(std::move(sources)),
        options_(std::move(options)),
        outline_(outline_vhdl(sources_, options_.limits.trusted, can_confine())),
        plugin_(build_plugin(program_, options_)),
        copies_(keep_copies(sources_, options_)) {
    language_ = Language::vhdl;
    top_ = outline_.top;
    files_ = sources_.all_paths();
    show_progress(options_, "elaborating " + top_);
    idle_.push_back(elaborate_in_some_standard());
    read_nets(idle_.back()->channel());
  }

  std::unique_ptr<Instance> start(const StartOptions& options) const override {
    std::erase_if(idle_, [](const auto& ghdl) { return !ghdl->is_ours(); });
    if (idle_.empty()) {
      auto another = std::make_unique<Ghdl>(command(), options_, sources_);
      if (!another->elaborate())
        throw ghdl_failure(another->take_output(), 0, sources_, options_.limits);
      idle_.push_back(std::move(another));
    }
    auto instance =
        std::make_unique<VhdlInstance>(std::move(idle_.back()), idle_, sources_, ports_.size());
    idle_.pop_back();
    instance->power_up(ports_, nets_, options);
    return instance;
  }

 private:
  // With -c, GHDL works out the order of the files, and keeps no library on the disk.
  Command command() const {
    Command command{{program_, "-c", "--std=" + standard_, "-fsynopsys", "-fexplicit", "-frelaxed",
                     "--mb-comments", "-fno-caret-diagnostics", "-Wbinding", "-Werror=binding"},
                    copies_.folder()};
    for (const std::size_t file : outline_.files) command.words.push_back(sources_.copy_name(file));
    command.words.insert(command.words.end(),
                         {"-r", top_, "--vpi=" + (plugin_.folder() / "n2sim.vpi").string(),
                          "--assert-level=error", "--ieee-asserts=disable", "--unbuffered"});
    for (const std::string& generic : sources_.parameters) command.words.push_back("-g" + generic);
    command.writes_folder = false;
    command.readable = sources_.readable;
    command.readable.push_back(plugin_.folder());
    const fs::path beside_top = absolute(sources_.files[outline_.top_file].path).parent_path();
    command.environment = {"GHDL_BACKEND=mcode", "N2SIM_DATA_FOLDER=" + beside_top.string()};
    return command;
  }

  std::unique_ptr<Ghdl> elaborate_in_some_standard() {
    ToolMessages messages;
    std::string output;
    for (const char* standard : {"08", "93c"}) {
      standard_ = standard;
      auto ghdl = std::make_unique<Ghdl>(command(), options_, sources_);
      if (ghdl->elaborate()) return ghdl;
      const std::string printed = ghdl->take_output();
      const CoreFailure failure = ghdl_failure(printed, 0, sources_, options_.limits);
      if (failure.kind() != CoreFailure::Kind::crashed) throw CoreFailure(failure);
      if (messages.errors.empty() || mentions_newer_keyword(messages.errors.front())) {
        messages = read_ghdl_messages(printed, sources_);
        output = printed;
      }
    }
    throw_errors(messages, "GHDL", output, sources_);
  }

  void read_nets(const Channel& channel) {
    std::uint32_t index = 0;
    for (const auto line :
         split({channel.nets, strnlen(channel.nets, sizeof channel.nets)}, '\n')) {
      const auto fields = split(line, '\t');
      Signal net{printable(fields.at(0)), printable(fields.at(1))};
      std::from_chars(fields.at(3).begin(), fields.at(3).end(), net.width);
      add_pieces(nets_.signals, net);
      if (net.scope == top_ && (fields[2] != "-" || outline_.buffers.contains(net.name))) {
        const Direction other = fields[2] == "b" ? Direction::inout : Direction::output;
        ports_.push_back({net.name, fields[2] == "i" ? Direction::input : other, net.width});
        nets_.of_ports.push_back(index);
      }
      ++index;
    }
    if (ports_.size() > Channel::kMaxPorts || nets_.signals.size() > Channel::kMaxSamples) {
      throw InputError("", fmt::format("{} has more than {} ports", top_, Channel::kMaxPorts));
    }
  }

  SourceSet sources_;
  BuildOptions options_;
  fs::path program_ = find_tool("ghdl", "ghdl");
  VhdlOutline outline_;
  CacheEntry plugin_;
  CacheEntry copies_;
  std::string standard_;
  Nets nets_;
  mutable IdleGhdls idle_;
};

}  // namespace

std::shared_ptr<const Design> load_vhdl(SourceSet sources, const BuildOptions& options) {
  return std::make_shared<VhdlDesign>(std::move(sources), options);
}

}  // namespace n2sim::hdl
