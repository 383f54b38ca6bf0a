// Linked with the command's own objects, this takes the place of the library's make_cores(), so
// that the command can be seen to diverge. PLANTED in the environment names the fault.
#include <cstdlib>

#include "tests/lock_step/planted_cores.h"

namespace n2sim {

std::unique_ptr<Cores> make_cores(const World& world) {
  const char* fault = std::getenv("PLANTED");
  return test::make_planted_cores(world, fault == nullptr ? "" : fault);
}

}  // namespace n2sim
