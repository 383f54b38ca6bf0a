// Numbered tasks, done in forked processes: SystemC allows one simulation in a process, and a task
// that crashes then costs only itself.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

namespace n2sim {

struct TaskResult {
  std::size_t task = 0;
  std::string bytes;    // what the work gave
  std::string failure;  // if not empty, why it gave nothing: it threw, crashed or took too long
};

struct Tasks {
  std::size_t count = 0;
  unsigned jobs = 1;
  std::optional<std::chrono::milliseconds> time_limit;  // for each, by the wall clock

  // In a worker, which sees the memory of this process as it was when the worker began.
  std::function<std::string(std::size_t task)> work;
  // In this process, and in the order of the tasks. False drops all those that are left.
  std::function<bool(const TaskResult&)> take;
};

unsigned processor_count();

// Also ends early on Ctrl-C, if a Terminal exists. No worker, nor a child of one, outlives this.
void run_tasks(const Tasks& tasks);

}  // namespace n2sim
