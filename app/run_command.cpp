#include "app/run_command.h"

#include <csignal>
#include <iostream>

#include "testbench/hdl/design.h"

namespace n2sim {

ExitStatus run_command(int argc, char** argv, std::span<const Command> commands,
                       void (*on_error)(const Options&, const InputError&, ExitStatus)) {
  std::signal(SIGPIPE, SIG_IGN);  // so that files are still finished when a pipe closes
  std::ios::sync_with_stdio(false);
  Options options;
  const auto report = [&](const InputError& error, ExitStatus status = kExitError) {
    std::cerr << error.what();
    if (on_error != nullptr) on_error(options, error, status);
    return status;
  };
  try {
    const Command* command = parse_command_line(argc, argv, commands, options);
    if (command == nullptr) return kExitHalted;
    const ExitStatus status = command->run(options);
    if (std::cout.flush()) return status;
    std::cerr << render({.message = "cannot write to standard output"});
  } catch (const InputError& error) {
    report(error);
  } catch (const hdl::Interrupted&) {
    return report(InputError({}, "interrupted"), kExitInterrupted);
  } catch (const hdl::CoreFailure& failure) {
    return report(InputError({}, failure.what()), kExitDiverged);
  } catch (const std::exception& error) {
    report(InputError({}, error.what()));
  }
  return kExitError;
}

}  // namespace n2sim
