#include "app/workers.h"

#include <fmt/core.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <iostream>
#include <list>
#include <map>
#include <system_error>
#include <utility>
#include <vector>

#include "app/terminal.h"

namespace n2sim {
namespace {

using WorkClock = std::chrono::steady_clock;

// Results wait for their turn, so one slow task must not let the rest pile up without end.
constexpr std::size_t kMostAhead = 4096;

struct ReplyHeader {
  std::size_t size = 0;
  std::size_t failed = 0;
};

bool send_all(int socket, const void* bytes, std::size_t size) {
  return send(socket, bytes, size, MSG_NOSIGNAL) == static_cast<ssize_t>(size);
}

bool receive_all(int socket, void* bytes, std::size_t size) {
  return size == 0 || recv(socket, bytes, size, MSG_WAITALL) == static_cast<ssize_t>(size);
}

[[noreturn]] void serve_tasks(int socket, const Tasks& tasks) {
  // In a group of its own, Ctrl-C does not reach it, and its children can be killed with it.
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (std::size_t task = 0; receive_all(socket, &task, sizeof task);) {
    ReplyHeader header;
    std::string reply;
    try {
      reply = tasks.work(task);
    } catch (const std::exception& error) {
      header.failed = 1;
      reply = error.what();
    }
    header.size = reply.size();
    if (!send_all(socket, &header, sizeof header) ||
        !send_all(socket, reply.data(), reply.size())) {
      break;
    }
  }
  _exit(0);  // the files and buffers that it has inherited are not its own to finish
}

class Worker {
 public:
  explicit Worker(const Tasks& tasks) {
    std::array<int, 2> ends{};
    std::cout.flush();
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0) pid_ = fork();
    if (pid_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start a job");
    close(ends.at(pid_ == 0 ? 0 : 1));
    if (pid_ == 0) serve_tasks(ends[1], tasks);
    setpgid(pid_, pid_);
    socket_ = ends[0];
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() {
    if (alive()) stop();
    close(socket_);
  }

  bool alive() const { return pid_ > 0; }
  bool busy() const { return task_.has_value(); }
  int socket() const { return socket_; }
  WorkClock::duration time_taken() const { return WorkClock::now() - start_; }

  void begin(std::size_t task) {
    task_ = task;
    start_ = WorkClock::now();
    send_all(socket_, &task, sizeof task);
  }

  TaskResult collect() {
    ReplyHeader header;
    if (receive_all(socket_, &header, sizeof header)) {
      TaskResult result{*task_};
      std::string& reply = header.failed != 0 ? result.failure : result.bytes;
      reply.resize(header.size);
      if (receive_all(socket_, reply.data(), reply.size())) {
        task_.reset();
        return result;
      }
    }
    const int status = stop();
    return {*task_, "",
            WIFSIGNALED(status) ? fmt::format("crashed ({})", strsignal(WTERMSIG(status)))
                                : fmt::format("exited with status {}", WEXITSTATUS(status))};
  }

  TaskResult abandon(std::chrono::duration<double> limit) {
    stop();
    return {*task_, "", fmt::format("took more than {:g} seconds", limit.count())};
  }

 private:
  int stop() {
    int status = 0;
    kill(-pid_, SIGKILL);
    waitpid(std::exchange(pid_, 0), &status, 0);
    return status;
  }

  pid_t pid_ = -1;
  int socket_ = -1;
  std::optional<std::size_t> task_;
  WorkClock::time_point start_;
};

void collect_results(std::list<Worker>& workers, const Tasks& tasks,
                     std::map<std::size_t, TaskResult>& results) {
  constexpr int kPatienceMs = 100;
  std::vector<pollfd> sockets;
  for (const Worker& worker : workers) {
    sockets.push_back({worker.busy() ? worker.socket() : -1, POLLIN});
  }
  poll(sockets.data(), sockets.size(), kPatienceMs);
  auto socket = sockets.begin();
  for (Worker& worker : workers) {
    const bool replied = (socket++)->revents != 0;
    const bool late = worker.busy() && tasks.time_limit && worker.time_taken() > *tasks.time_limit;
    if (!replied && !late) continue;
    TaskResult result = replied ? worker.collect() : worker.abandon(*tasks.time_limit);
    results[result.task] = std::move(result);
  }
  workers.remove_if([](const Worker& worker) { return !worker.alive(); });
}

}  // namespace

unsigned processor_count() {
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  return std::max(CPU_COUNT(&allowed), 1);
}

void run_tasks(const Tasks& tasks) {
  std::list<Worker> workers;
  std::map<std::size_t, TaskResult> results;
  std::size_t begun = 0;
  for (std::size_t taken = 0; taken < tasks.count && !Terminal::interrupted();) {
    while (workers.size() < std::min<std::size_t>(tasks.jobs, tasks.count - begun)) {
      workers.emplace_back(tasks);
    }
    for (Worker& worker : workers) {
      if (!worker.busy() && begun < std::min(tasks.count, taken + kMostAhead))
        worker.begin(begun++);
    }
    collect_results(workers, tasks, results);
    while (const auto next = results.extract(taken)) {
      if (!tasks.take(next.mapped())) return;
      ++taken;
    }
  }
}

}  // namespace n2sim
