#include "testbench/hdl/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <csignal>
#include <deque>
#include <system_error>

#include "testbench/hdl/confinement.h"
#include "testbench/hdl/descriptor.h"
#include "testbench/hdl/text.h"

namespace n2sim::hdl {
namespace {

constexpr rlim_t kMaxWrittenBytes = rlim_t{256} << 20;

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](std::string& s) { return s.data(); });
  return pointers;
}

void lower_limit(int resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(value, limit.rlim_max);
  setrlimit(resource, &limit);
}

std::vector<std::string> environment_of(const Command& command) {
  std::vector<std::string> variables = command.environment;
  variables.insert(variables.end(), {"LC_ALL=C", "TMPDIR=.", "CCACHE_DISABLE=1"});
  for (const char* name : {"PATH", "LD_LIBRARY_PATH", "VERILATOR_ROOT", "GHDL_PREFIX"}) {
    if (const char* value = std::getenv(name))
      variables.push_back(fmt::format("{}={}", name, value));
  }
  return variables;
}

std::vector<fs::path> readable_by(const Command& command) {
  std::vector<fs::path> folders = command.readable;
  folders.push_back(command.folder);
  const fs::path tool = command.words.front();
  for (const fs::path& program : {tool, fs::weakly_canonical(tool)}) {
    folders.push_back(program.parent_path());
    folders.append_range(installation_at(program.parent_path().parent_path()));
  }
  for (const char* name : {"VERILATOR_ROOT", "GHDL_PREFIX"}) {
    if (const char* value = std::getenv(name)) folders.emplace_back(value);
  }
  return folders;
}

[[noreturn]] void become(const Command& command, const Limits& limits, int output, pid_t parent) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(127);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
  const bool shares = command.shared_file >= 0;
  if (shares) fcntl(dup2(command.shared_file, 3), F_SETFD, 0);
  closefrom(shares ? 4 : 3);

  std::vector<std::string> words = command.words;
  std::vector<std::string> variables = environment_of(command);
  const auto arguments = pointers_to(words);
  const auto environment = pointers_to(variables);
  std::vector<fs::path> writable;
  if (command.writes_folder) writable.push_back(command.folder);
  if (!command.output_file.empty()) {
    const fs::path file = command.folder / command.output_file;
    dup2(open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR), STDOUT_FILENO);
  }
  if (chdir(command.folder.c_str()) == 0 &&
      (limits.trusted || !can_confine() || confine(readable_by(command), writable))) {
    // The owner keeps the time. This is for a compiler that outlives a killed owner.
    const double seconds = std::max(limits.build_seconds, shares ? limits.run_seconds : 0);
    lower_limit(RLIMIT_CPU, static_cast<rlim_t>(std::min(std::ceil(seconds), 1e9)) + 5);
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_FSIZE, kMaxWrittenBytes);
    lower_limit(RLIMIT_AS, limits.memory_bytes);
    execve(arguments.front(), arguments.data(), environment.data());
  }
  std::perror(arguments.front());
  _exit(127);
}

std::string contents_of(const Descriptor& file) {
  std::string text(lseek(file.get(), 0, SEEK_END), '\0');
  text.resize(std::max<ssize_t>(0, pread(file.get(), text.data(), text.size(), 0)));
  return text;
}

}  // namespace

fs::path find_tool(const std::string& name, std::string_view package) {
  const char* path = std::getenv("PATH");
  for (const std::string_view folder : split(path == nullptr ? "/usr/bin" : path, ':')) {
    // A relative folder might be the one that holds the sources.
    fs::path tool = fs::path(folder) / name;
    if (tool.is_absolute() && access(tool.c_str(), X_OK) == 0 && is_regular_file(tool)) return tool;
  }
  throw InputError("", fmt::format("this core needs {}, which is not on the PATH: install the "
                                   "package {}",
                                   name, package));
}

std::vector<fs::path> installation_at(const fs::path& prefix) {
  if (exists(prefix / "conda-meta")) return {prefix};
  return {prefix / "bin",     prefix / "lib",     prefix / "lib64",
          prefix / "libexec", prefix / "include", prefix / "share/verilator"};
}

std::string tool_identity(const fs::path& tool) {
  const fs::path real = fs::canonical(tool);
  return fmt::format("{} {} {}\n", real.string(), file_size(real),
                     last_write_time(real).time_since_epoch().count());
}

Process::Process(const Command& command, const Limits& limits, int output)
    : owner_(getpid()), id_(fork()) {
  if (id_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (id_ == 0) {
    try {
      become(command, limits, output, owner_);
    } catch (...) {
      _exit(127);
    }
  }
  setpgid(id_, id_);
}

Process::~Process() {
  if (!is_ours() || status_) return;
  kill(-id_, SIGKILL);
  while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
}

bool Process::is_ours() const { return getpid() == owner_; }

std::optional<int> Process::status() {
  int status = -1;
  if (!status_ && waitpid(id_, &status, WNOHANG) != 0) status_ = status;
  return status_;
}

std::vector<ToolResult> run_tools(const std::vector<Command>& commands,
                                  const BuildOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  std::deque<Descriptor> outputs;
  std::deque<Process> processes;
  for (const Command& command : commands) {
    outputs.emplace_back(memfd_create("output", MFD_CLOEXEC));
    processes.emplace_back(command, options.limits, outputs.back().get());
  }
  std::vector<ToolResult> results;
  for (std::size_t i = 0; i < commands.size(); ++i) {
    const std::string tool = fs::path(commands[i].words.front()).filename();
    while (!processes[i].status()) {
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
      if (taken.count() > options.limits.build_seconds) {
        throw InputError("", fmt::format("{} took more than {} s (--rtl-time-limit)", tool,
                                         options.limits.build_seconds));
      }
      pause_build(options);
    }
    const int status = *processes[i].status();
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ) {
      throw InputError("", fmt::format("{} wrote more than {} MiB", tool, kMaxWrittenBytes >> 20));
    }
    results.push_back({status == 0, contents_of(outputs[i])});
    if (status != 0 && says_out_of_memory(results.back().output)) {
      throw InputError("", fmt::format("{} needs {}", tool, memory_limit_text(options.limits)));
    }
  }
  return results;
}

ToolResult run_tool(const Command& command, const BuildOptions& options) {
  return run_tools({command}, options).front();
}

void require_success(const ToolResult& result, std::string_view job) {
  constexpr std::size_t kMaxShown = 2000;
  if (result.succeeded) return;
  throw InputError(
      "", fmt::format("cannot {}:\n{}", job, printable(result.output.substr(0, kMaxShown))));
}

bool says_out_of_memory(std::string_view output) {
  const auto says = [&](const char* words) { return output.contains(words); };
  return says("std::bad_alloc") || says("memory exhausted") || says(": out of memory") ||
         says("heap exhausted") || says("failed to map segment");
}

std::string memory_limit_text(const Limits& limits) {
  return fmt::format("more than {} MiB of memory (--rtl-memory-limit)", limits.memory_bytes >> 20);
}

void show_progress(const BuildOptions& options, const std::string& step) {
  if (options.progress) options.progress(step);
}

void pause_build(const BuildOptions& options) {
  if (options.interrupted && options.interrupted()) throw Interrupted();
  usleep(2000);
}

}  // namespace n2sim::hdl
