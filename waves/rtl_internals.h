// Every signal inside the RTL. The cores that a run uses have most of theirs optimised away, so
// this is one more copy of the core, which must be given the run's inputs from cycle 0 on.
#pragma once

#include <memory>
#include <vector>

#include "sc_model/common/ports.h"
#include "waves/wave_writer.h"

namespace n2sim {

struct World;

class RtlInternals {
 public:
  struct Probe {
    WaveVariable variable;
    const void* storage = nullptr;
    std::size_t bytes = 0;

    std::uint64_t value() const;
  };

  // As just after the reset of this world's run.
  static std::unique_ptr<RtlInternals> make(const World& world);
  virtual ~RtlInternals() = default;

  virtual void drive(const Inputs& inputs) = 0;
  virtual void clock() = 0;

  // Under the scope "internals". Memories of more than kMaxWords are left out.
  const std::vector<Probe>& probes() const { return probes_; }
  static constexpr int kMaxWords = 256;

 protected:
  void find_probes(const std::string& core);

 private:
  std::vector<Probe> probes_;
};

}  // namespace n2sim
