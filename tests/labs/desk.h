#pragma once

#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace n2sim::test::labs {

// A shell in which $labs is the folder labs/.
class Desk : public Shell {
 public:
  // Gives all that the script prints.
  std::string expect(int status, const std::string& script) const {
    const Outcome outcome =
        run("labs='" N2SIM_SOURCE_DIR "/labs'; export N2SIM_CACHE='" N2SIM_CACHE_DIR "'; set -e\n" +
            script);
    INFO(script << '\n' << outcome.out << outcome.err);
    CHECK(outcome.status == status);
    return outcome.out + outcome.err;
  }
};

}  // namespace n2sim::test::labs
