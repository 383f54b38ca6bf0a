// The state of assembling one source file, with everything that it includes.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "assembler/source/expression.h"
#include "assembler/source/includes.h"
#include "assembler/source/listing.h"
#include "assembler/source/reader.h"

namespace n2sim::assembly {

// What the files of one program share.
struct Workspace {
  explicit Workspace(const AssemblyOptions& chosen) : options(chosen) {}

  const AssemblyOptions& options;
  Sources sources{options.dialect};
  Reporter reporter{sources};
  Includes includes{sources, options};
  Evaluator evaluator;
  ExpansionBudget expansion;
  std::uint64_t emitted_bytes = 0;
  std::vector<ListedStatement> listed;  // empty unless a listing is wanted
  bool lacks_a_file = false;            // so undefined symbols are no news
};

struct Condition {
  Place place;
  std::size_t depth = 0;  // the reader's
  bool active = false;
  bool settled = false;  // no later branch can be taken
  bool in_else = false;
};

struct Unit {
  Unit(Workspace& shared, std::uint32_t source_file) : workspace(shared), file(source_file) {}

  Workspace& workspace;
  std::uint32_t file;
  Reporter& reporter = workspace.reporter;
  NameTable names;
  Emitter emitter{names, reporter, workspace.emitted_bytes, {file}};
  ExpressionParser parser{names, emitter, workspace.evaluator, reporter};
  Reader reader{workspace.sources, reporter, workspace.expansion, workspace.options.dialect};

  std::unordered_map<std::string, std::shared_ptr<const Macro>> macros;  // by lower-case name
  std::vector<Condition> conditions;
  Place statement;         // where the current mnemonic or directive is
  bool may_use_at = true;  // for branches that are out of reach; see .set noat
  bool relaxes = true;     // see .set norelax

  bool skipping() const { return !conditions.empty() && !conditions.back().active; }
};

// Reads the whole file. Errors go to the reporter.
void read_unit(Unit& unit);

}  // namespace n2sim::assembly
