// Kinds and groups of option that several commands take.
#pragma once

#include <CLI/CLI.hpp>

#include "app/options.h"

namespace n2sim {

// CLI11's own conversion takes "-1" for a huge number and "010" for eight.
std::uint64_t to_number(std::string_view option, std::string_view text,
                        std::uint64_t most = std::numeric_limits<std::uint64_t>::max());

CLI::Option* add(CLI::App& command, const std::string& name, const std::string& value,
                 const std::string& help, const std::function<void(const std::string&)>& take);
CLI::Option* add_path(CLI::App& command, const std::string& name, const std::string& help,
                      Options::Path& path);
// Goes to standard output, or with --name=FILE to a file.
void add_printout(CLI::App& command, const std::string& name, const std::string& help,
                  Options::Path& path);

void add_include_option(CLI::App& command, Options& options);
void add_board_option(CLI::App& command, Options& options);
// The program's files, and the two above.
void add_program_options(CLI::App& command, Options& options);
void add_core_option(CLI::App& command, Setup& setup);
// The core, its surroundings and the cycle limit.
void add_machine_options(CLI::App& command, Options& options);
void add_check_options(CLI::App& command, Setup& setup);

}  // namespace n2sim
