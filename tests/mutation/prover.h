// Proves with ABC that no program and no bus timing can tell a mutant from the plain core.
//
// Two whole cores side by side are too much for it. So there is one state, in which registers that
// do not matter just then hold anything, and the claim is that in every state that can be reached
// the mutant gives the same outputs and the same next values for the registers that will matter.
#pragma once

#include "tests/mutation/aig.h"

namespace n2sim::strength {

class Prover {
 public:
  // `folder` is what make-mutants wrote.
  Prover(std::filesystem::path folder, const std::string& core);

  // False means only that there is no proof. The limit is on processor time, so that a busy
  // machine proves no less.
  bool is_equivalent(unsigned mutant, unsigned seconds) const;

  // The lines of live.txt. Throws unless the plain core is proved to ignore that line's registers
  // whenever the line says that they do not matter.
  std::size_t claim_count() const { return claims_.size(); }
  void check_claim(std::size_t claim) const;

 private:
  struct Claim {
    std::string registers;
    std::vector<std::string> condition;
  };
  class Miter;

  bool never_rises(const Aig& miter, const std::string& name, unsigned seconds) const;

  std::filesystem::path folder_;
  Aig core_;
  WireNames wires_;
  std::vector<Claim> claims_;
  std::vector<std::size_t> claim_of_;  // for each register; claim_count() if it always matters
  std::vector<bool> unread_;
  std::vector<bool> forgotten_;
  std::vector<bool> in_ram_;
};

}  // namespace n2sim::strength
