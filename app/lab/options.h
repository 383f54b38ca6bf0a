#pragma once

#include <filesystem>
#include <string>

namespace n2sim {

struct LabOptions {
  enum class Action { list, start, check };

  Action action = Action::list;
  std::string name;  // for check it may be empty, or be the folder
  std::filesystem::path folder;
};

}  // namespace n2sim
