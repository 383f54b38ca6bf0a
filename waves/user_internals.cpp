// The signals inside a user's core.
#include <algorithm>

#include "testbench/bench/world.h"
#include "testbench/user_core/open_core.h"
#include "testbench/user_core/user_core.h"
#include "waves/rtl_internals.h"

namespace n2sim {
namespace {

// Once the simulation has stopped, its signals stay as they were.
class UserInternals final : public RtlInternals {
 public:
  explicit UserInternals(const World& world) {
    const std::string& clock = user_core::attached_to(world.setup)->port(user_core::kClock).name;
    attempt([&] {
      core_ = user_core::OpenCore::make(world);
      const std::vector<hdl::Signal>& signals = core_->instance().signals();
      values_.resize(signals.size());
      for (std::size_t i = 0; i < signals.size(); ++i) {
        const auto& [scope, name, width] = signals[i];
        if (name == clock) continue;  // it is always low when a cycle is sampled
        add_probe(
            {{"internals." + scope, name, width}, reinterpret_cast<const char*>(&values_[i])});
      }
    });
  }

  void drive(const Inputs& inputs) override {
    attempt([&] { core_->drive(inputs); });
  }
  void clock() override {
    attempt([&] { core_->instance().rise(); });
  }
  void refresh() override {
    attempt([&] { std::ranges::copy(core_->instance().sample(), values_.begin()); });
  }

 private:
  template <class Step>
  void attempt(Step step) {
    try {
      if (!stopped_) step();
    } catch (const hdl::CoreFailure&) {
      stopped_ = true;
    }
  }

  std::unique_ptr<user_core::OpenCore> core_;
  std::vector<hdl::Value> values_;
  bool stopped_ = false;
};

}  // namespace

std::unique_ptr<RtlInternals> RtlInternals::of_user_core(const World& world) {
  return std::make_unique<UserInternals>(world);
}

}  // namespace n2sim
