#include "assembler/source/assemble.h"

#include <utility>

#include "assembler/source/annotations.h"
#include "assembler/source/guest.h"
#include "assembler/source/image.h"
#include "assembler/source/sizing.h"

namespace n2sim {

Program assemble(std::vector<SourceFile> sources, const AssemblyOptions& options) {
  using namespace assembly;
  const std::string first_path = sources.empty() ? "" : sources.front().path;
  Workspace workspace(options);
  Units units;
  for (SourceFile& source : sources) {
    units.emplace_back(workspace, workspace.sources.add(std::move(source)));
  }
  for (Unit& unit : units) read_unit(unit);

  // Linking goes ahead even after errors, so that undefined symbols are reported in the same run.
  for (Unit& unit : units) size_sections(unit);
  if (options.guest != nullptr) admit_guest(units, options.guest->sources);
  Globals globals(units, workspace.reporter);
  const Layout layout = lay_out(units, workspace);
  globals.provide(layout);
  workspace.evaluator.restart(Evaluator::Stage::linked);
  Program program{.sections = build_image(layout, globals, workspace)};
  workspace.reporter.check();

  annotate(program, units, layout, globals, workspace);
  program.warnings = workspace.reporter.diagnostics();
  if (program.sections.empty()) {
    program.warnings.push_back(
        {.file = first_path,
         .message = "the program is empty: it has no instructions and no data"});
    throw InputError(std::move(program.warnings));
  }
  if (options.listing != nullptr) {
    *options.listing = make_listing(workspace.listed, workspace.sources, program);
  }
  program.files = workspace.sources.release();
  return program;
}

}  // namespace n2sim
