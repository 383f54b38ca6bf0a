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
    const char* storage = nullptr;
  };

  // As just after the reset of this world's run.
  static std::unique_ptr<RtlInternals> make(const World& world);
  static std::unique_ptr<RtlInternals> of_user_core(const World& world);
  virtual ~RtlInternals() = default;

  virtual void drive(const Inputs& inputs) = 0;
  virtual void clock() = 0;
  // Brings the probes' storage up to date, where that is only a copy.
  virtual void refresh() {}

  // Appends the signals, under the scope "internals", and the values that they have now. Memories
  // of more than kMaxWords are left out.
  void declare(std::vector<WaveVariable>& variables, std::vector<std::uint64_t>& values);
  // Those since the last call of either. Gives the new end.
  WaveChange* add_changes(WaveChange* end);

  static constexpr int kMaxWords = 256;

 protected:
  void find_probes(const std::string& core);
  void add_probe(Probe probe) { probes_.push_back(std::move(probe)); }

 private:
  // Few signals change in a cycle, so their storage is compared eight bytes at a time.
  struct Cell {
    const char* storage = nullptr;
    std::uint64_t seen = 0;
    std::uint32_t first_field = 0;
    std::uint32_t end_field = 0;
  };
  struct Field {
    std::uint64_t mask = 0;
    unsigned shift = 0;
    std::uint32_t variable = 0;
  };

  std::vector<Probe> probes_;
  std::vector<Cell> cells_;
  std::vector<Field> fields_;
};

}  // namespace n2sim
