#include "tests/mutation/mutant_cores.h"

#include <Ve_mutants.h>
#include <Vf_mutants.h>
#include <Vstep_mutants.h>

#include "tests/mutation/other_build.h"

namespace n2sim::strength {
namespace {

unsigned next_mutant = kUnmutated;

// The mutant has to be on before the reset, which may be what it breaks.
template <class Top>
struct Mutated : Top, Uncopyable {
  Mutated(VerilatedContext* context, const char* name) : Top(context, name) {
    this->mutant_i = next_mutant;
  }
};

}  // namespace

std::unique_ptr<Cores> make_mutant_cores(const World& world, const Straps& straps,
                                         unsigned mutant) {
  next_mutant = mutant;
  return make_other_build<Mutated<Vstep_mutants>, Mutated<Ve_mutants>, Mutated<Vf_mutants>>(world,
                                                                                            straps);
}

}  // namespace n2sim::strength
