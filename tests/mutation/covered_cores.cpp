#include "tests/mutation/covered_cores.h"

#include <Ve_covered.h>
#include <Vf_covered.h>
#include <Vplanted_covered.h>
#include <Vstep_covered.h>
#include <verilated_cov.h>

#include "tests/mutation/other_build.h"

namespace n2sim::strength {
namespace {

std::filesystem::path counts_file;

// The context points into the core for its counts, so they must go when the core does.
template <class Top>
struct Covered : Top, Uncopyable {
  Covered(VerilatedContext* context, const char* name) : Top(context, name) {
    context->fatalOnError(false);
  }

  ~Covered() override {
    this->contextp()->coveragep()->write(counts_file.c_str());
    this->contextp()->coveragep()->clear();
  }
};

}  // namespace

std::unique_ptr<Cores> make_covered_cores(const World& world, const Straps& straps,
                                          const std::filesystem::path& counts) {
  counts_file = counts;
  return make_other_build<Covered<Vstep_covered>, Covered<Ve_covered>, Covered<Vf_covered>>(world,
                                                                                            straps);
}

std::unique_ptr<Cores> make_planted_cores(const World& world, const Straps& straps,
                                          const std::filesystem::path& counts) {
  counts_file = counts;
  return beside<step::Core<Variant::full>, Covered<Vplanted_covered>>(world, straps);
}

unsigned take_failed_assertions() {
  const int count = verilated_context().errorCount();
  verilated_context().errorCount(0);
  return static_cast<unsigned>(count);
}

}  // namespace n2sim::strength
