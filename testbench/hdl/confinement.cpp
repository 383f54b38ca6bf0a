#include "testbench/hdl/confinement.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>

namespace n2sim::hdl {
namespace {

constexpr std::uint64_t kReadFile = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE;
constexpr std::uint64_t kReadFolder = kReadFile | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t kFirstRights = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1;
constexpr std::uint64_t kTruncate = 1 << 14;  // from version 3, which older headers lack

long landlock_version() {
  return syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

// What does not exist needs no rule.
void allow(int rules, const std::filesystem::path& path, std::uint64_t rights) {
  const landlock_path_beneath_attr rule{rights, open(path.c_str(), O_PATH | O_CLOEXEC)};
  if (rule.parent_fd < 0) return;
  syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
  close(rule.parent_fd);
}

}  // namespace

bool can_confine() { return landlock_version() >= 1; }

bool confine(const std::vector<std::filesystem::path>& readable,
             const std::vector<std::filesystem::path>& writable) {
  const std::uint64_t all = kFirstRights | (landlock_version() >= 3 ? kTruncate : 0);
  const landlock_ruleset_attr handled{.handled_access_fs = all};
  const auto rules =
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0));
  if (rules < 0) return false;
  for (const char* folder : {"/usr", "/bin", "/lib", "/lib64", "/nix/store"}) {
    allow(rules, folder, kReadFolder);
  }
  allow(rules, "/etc/ld.so.cache", kReadFile);
  allow(rules, "/dev/null", kReadFile | LANDLOCK_ACCESS_FS_WRITE_FILE);
  for (const auto& folder : readable) allow(rules, folder, kReadFolder);
  for (const auto& folder : writable) allow(rules, folder, all);
  const bool done = prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                    syscall(SYS_landlock_restrict_self, rules, 0) == 0;
  close(rules);
  return done;
}

}  // namespace n2sim::hdl
