// From --rtl and its companions to a setup that checks the user's core.
#pragma once

#include "app/options.h"
#include "app/outputs.h"
#include "testbench/fuzz/recipe.h"
#include "testbench/user_core/port_map.h"

namespace n2sim {

// The map that --ports names; nothing if it is empty. Throws InputError.
std::optional<user_core::PortMap> read_ports(const std::string& ports, Outputs* outputs);

// Builds the core and gives the options with it in their setup, or as they are if they name none.
// Shows progress and warnings on standard error. `outputs` are kept off the core's files.
// Throws all that hdl::load() does.
Options with_user_core(Options options, Outputs* outputs = nullptr);

// Takes from the recipe all that the setup's core, if it is a user's, cannot be asked to do, and
// the instructions that a core with such ports seldom has.
void fit_recipe(const Setup& setup, fuzz::Recipe& recipe);

// The options that name the same core on another command line, not yet quoted for a shell.
std::vector<std::string> user_core_words(const UserCoreOptions& options);

}  // namespace n2sim
