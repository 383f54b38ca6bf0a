// Answers GDB's requests, one after another.
#pragma once

#include "app/gdb/connection.h"
#include "app/gdb/monitor_commands.h"
#include "app/gdb/symbol_file.h"

namespace n2sim::gdb {

class Server {
 public:
  Server(Connection& connection, Bench& bench, const Setup& setup, Cycle max_cycles,
         SymbolFile symbols, MonitorRules rules);

  // Until GDB leaves.
  ExitStatus serve();

 private:
  using Reply = std::optional<std::string>;

  Reply answer(Plain request);
  Reply answer(const ReadRegisters& request);
  Reply answer(const WriteRegisters& request);
  Reply answer(const ReadMemory& request);
  Reply answer(const WriteMemory& request);
  Reply answer(const Resume& request);
  Reply answer(const SetPoint& request);
  Reply answer(const MonitorCommand& request);
  Reply answer(const OpenFile& request) const;
  Reply answer(const ReadFile& request) const;

  void print(std::string_view text);

  Connection& connection_;
  Debugger debugger_;
  SymbolFile symbols_;
  MonitorRules rules_;
  Stop stop_;
  bool may_print_ = false;  // GDB takes output only while it waits for a stop or a monitor command
  bool extended_ = false;   // GDB may start the program again
  bool finished_ = false;
};

}  // namespace n2sim::gdb
