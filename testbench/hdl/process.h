// Runs the outside tools: with no shell, within limits, and kept to their folders.
#pragma once

#include <sys/types.h>

#include "testbench/hdl/source_set.h"

namespace n2sim::hdl {

// From the PATH. If it is not there, the InputError names the Debian package.
fs::path find_tool(const std::string& name, std::string_view package);

// What a tool that is installed there needs to read. That may be a home folder, so not all of it.
std::vector<fs::path> installation_at(const fs::path& prefix);

// Changes when the tool is replaced, and is far quicker to get than its --version.
std::string tool_identity(const fs::path& tool);

struct Command {
  std::vector<std::string> words;
  fs::path folder;  // where it runs
  bool writes_folder = true;
  std::vector<fs::path> readable;
  std::vector<std::string> environment;  // beside the few variables that tools need
  std::string output_file;               // in the folder: takes the standard output, if named
  int shared_file = -1;                  // becomes its descriptor 3
};

// It and its children end with this object, or with the process that made it.
class Process {
 public:
  Process(const Command& command, const Limits& limits, int output);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // As waitpid() gives it, once it has ended.
  std::optional<int> status();
  pid_t id() const { return id_; }
  // False in a fork of the process that made it.
  bool is_ours() const;

 private:
  pid_t owner_;
  pid_t id_;
  std::optional<int> status_;
};

struct ToolResult {
  bool succeeded = false;
  std::string output;  // both streams
};

// Side by side. Throws Interrupted, and InputError if one passes a limit.
std::vector<ToolResult> run_tools(const std::vector<Command>& commands,
                                  const BuildOptions& options);
ToolResult run_tool(const Command& command, const BuildOptions& options);

// For what only a broken installation makes fail.
void require_success(const ToolResult& result, std::string_view job);

bool says_out_of_memory(std::string_view output);
std::string memory_limit_text(const Limits& limits);
void show_progress(const BuildOptions& options, const std::string& step);
// Sleeps for a moment. Throws Interrupted.
void pause_build(const BuildOptions& options);

}  // namespace n2sim::hdl
