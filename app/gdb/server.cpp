#include "app/gdb/server.h"

#include <fmt/core.h>

#include <iostream>

namespace n2sim::gdb {
namespace {

constexpr const char* kOk = "OK";
constexpr const char* kNoSuchFile = "F-1,2";

std::string word_hex(Word word) {
  return to_hex({reinterpret_cast<const char*>(&word), sizeof word});
}

std::string stop_reply(const Stop& stop) {
  if (stop.exit_code) return fmt::format("W{:02x}", *stop.exit_code & 0xff);
  std::string reply = fmt::format("T{:02x}", static_cast<unsigned>(stop.signal));
  if (stop.at_beginning) reply += "replaylog:begin;";
  if (stop.watch) {
    const Trigger trigger = stop.watch->trigger;
    const char* prefix = trigger == Trigger::read ? "r" : trigger == Trigger::access ? "a" : "";
    reply += fmt::format("{}watch:{:x};", prefix, stop.watch->address);
  }
  return reply;
}

// A regular file that all may read, and its size, at their places in GDB's big-endian record.
std::string file_status_reply(std::size_t size) {
  const std::string record =
      fmt::format("{:016x}{:08x}{:032x}{:016x}{:056x}", 0, 0100444, 0, size, 0);
  return fmt::format("F{:x};{}", record.size() / 2, escaped(*from_hex(record)));
}

}  // namespace

Server::Server(Connection& connection, Bench& bench, const Setup& setup, Cycle max_cycles,
               SymbolFile symbols, MonitorRules rules)
    : connection_(connection),
      debugger_(bench, setup, max_cycles,
                {[this](std::string_view text) { print(text); },
                 [&connection] { return connection.wants_stop(); }}),
      symbols_(std::move(symbols)),
      rules_(std::move(rules)) {}

ExitStatus Server::serve() {
  while (!finished_) {
    const std::optional<std::string> payload = connection_.receive();
    if (!payload) break;
    const Request request = parse_request(*payload);
    may_print_ =
        std::holds_alternative<Resume>(request) || std::holds_alternative<MonitorCommand>(request);
    Reply reply;
    try {
      reply = std::visit([this](const auto& kind) { return answer(kind); }, request);
    } catch (const InputError& error) {
      print(error.what());
      reply = kErrorReply;
    }
    if (reply) connection_.send(*reply);
  }
  return debugger_.exit_status();
}

void Server::print(std::string_view text) {
  if (!may_print_) {
    std::cerr << text;
    return;
  }
  constexpr std::size_t kPart = 1024;
  for (std::size_t done = 0; done < text.size(); done += kPart) {
    connection_.send(fmt::format("O{}", to_hex(text.substr(done, kPart))));
  }
}

Server::Reply Server::answer(Plain request) {
  switch (request) {
    case Plain::malformed: return std::string(kErrorReply);
    case Plain::unsupported: return "";
    case Plain::features:
      return fmt::format(
          "PacketSize={:x};QStartNoAckMode+;ReverseStep+;ReverseContinue+;qXfer:exec-file:read+",
          kMaxPayload);
    case Plain::no_acknowledgements: connection_.stop_acknowledging(); return kOk;
    case Plain::extended_mode: extended_ = true; return kOk;
    case Plain::restart:
      debugger_.restart();
      stop_ = {};
      return stop_reply(stop_);
    case Plain::why_stopped: return stop_reply(stop_);
    case Plain::resume_actions: return "vCont;c;C;s;S";
    case Plain::attached: return "0";
    case Plain::agree: return kOk;
    case Plain::kill:
    case Plain::detach: finished_ = !extended_; return kOk;
    case Plain::kill_silently: finished_ = !extended_; return std::nullopt;
    case Plain::close_file: return "F0";
    case Plain::file_status: return file_status_reply(symbols_.bytes.size());
  }
  return "";
}

Server::Reply Server::answer(const ReadRegisters& request) {
  const CoreRegisters core = core_registers(debugger_.run());
  const Word irq = debugger_.run().world.devices.irq();
  std::string text;
  for (unsigned i = request.first; i < request.first + request.count; ++i) {
    text +=
        word_hex(i < kPcNumber    ? core.general.at(i)
                 : i == kPcNumber ? core.pc
                                  : core.control.read(kImm5.with(i - kFirstControlNumber), irq));
  }
  return text;
}

// What no instruction can write stays as it is: GDB writes all registers back after a call.
Server::Reply Server::answer(const WriteRegisters& request) {
  const CoreRegisters before = core_registers(debugger_.run());
  CoreRegisters core = before;
  for (unsigned i = request.first; const Word value : request.values) {
    if (i > kPcNumber) {
      core.control.commit(Action::wrctl, kImm5.with(i - kFirstControlNumber), value);
    } else if (i == kPcNumber) {
      core.pc = value;
    } else if (i != number(Reg::zero)) {
      core.general.at(i) = value;
    }
    ++i;
  }
  if (core != before) debugger_.change(core);
  return kOk;
}

Server::Reply Server::answer(const ReadMemory& request) {
  const std::string bytes = peek(debugger_.run().world, request.address, request.size);
  return bytes.empty() ? std::string(kErrorReply) : to_hex(bytes);
}

Server::Reply Server::answer(const WriteMemory& request) {
  const World& world = debugger_.run().world;
  const Word size = request.bytes.size();
  const bool is_there = world.memory.contains(request.address, size) &&
                        peek(world, request.address, size) == request.bytes;
  if (size != 0 && !is_there) debugger_.change(request);
  return kOk;
}

Server::Reply Server::answer(const Resume& request) {
  if (request.from) answer(WriteRegisters{kPcNumber, {*request.from}});
  stop_ = request.backwards ? debugger_.backwards(request.one_instruction)
                            : debugger_.forwards(request.one_instruction);
  return stop_reply(stop_);
}

Server::Reply Server::answer(const SetPoint& request) {
  return debugger_.traps().set(request.point, request.wanted) ? kOk : std::string(kErrorReply);
}

Server::Reply Server::answer(const MonitorCommand& request) {
  try {
    print(run_monitor_command(debugger_, request.line, rules_));
  } catch (const std::filesystem::filesystem_error& error) {
    throw InputError({}, error.what());
  }
  return kOk;
}

Server::Reply Server::answer(const OpenFile& request) const {
  return request.name == symbols_.name && request.read_only ? "F1" : kNoSuchFile;
}

Server::Reply Server::answer(const ReadFile& request) const {
  std::string_view rest = request.its_name ? symbols_.name : symbols_.bytes;
  rest.remove_prefix(std::min<std::size_t>(request.offset, rest.size()));
  const std::string_view part = rest.substr(0, request.size);
  if (request.its_name)
    return fmt::format("{}{}", part.size() == rest.size() ? 'l' : 'm', escaped(part));
  return fmt::format("F{:x};{}", part.size(), escaped(part));
}

}  // namespace n2sim::gdb
