// A core from `verilator --cc` as a copyable value.
#pragma once

#include <verilated.h>
#include <verilated_save.h>

#include <memory>
#include <optional>
#include <span>

#include "testbench/rtl/backdoor.h"
#include "testbench/rtl/pins.h"

namespace n2sim {

// The pins of a Verilated class are references to those of its root, which take a load less.
template <class Top>
using RootOf = std::remove_pointer_t<decltype(Top::rootp)>;

template <class Top>
class VerilatedCore : public OutputPins<RootOf<Top>> {
 public:
  // As just after reset. With a seed, all that reset leaves alone starts as random bits.
  VerilatedCore(const Straps& straps, std::optional<std::uint64_t> seed)
      : VerilatedCore(power_up(seed)) {
    drive_straps(*top_, straps);
    top_->rst_i = 1;
    drive_inputs(*root_, {});
    evaluate(0);  // the first also runs the initial blocks
    clock();
    top_->rst_i = 0;
  }

  VerilatedCore(const VerilatedCore& other) : VerilatedCore(power_up(std::nullopt)) {
    Saver saver;
    saver << *other.top_;
    Restorer restorer(saver.bytes());
    restorer >> *top_;
  }

  VerilatedCore(VerilatedCore&&) noexcept = default;

  // Inputs change while the clock is low, away from the edge.
  void drive(const Inputs& inputs) {
    drive_inputs(*root_, inputs);
    if constexpr (kHasShortCuts) {
      settle_inputs(root_);
    } else {
      evaluate(0);
    }
  }

  void clock() {
    if constexpr (kHasShortCuts) {
      rising_edge(root_);
    } else {
      evaluate(1);
    }
  }

  const char* name() const { return top_->name(); }
  RtlRegisters& registers() { return registers_; }
  const RtlRegisters& registers() const { return registers_; }

 private:
  // See cmake/JoinSources.cmake.
  static constexpr bool kHasShortCuts = requires(RootOf<Top>* root) { rising_edge(root); };

  void evaluate(std::uint8_t clock_level) {
    root_->clk_i = clock_level;
    top_->eval_step();
  }

  // A core is far smaller than the buffers of Verilator's streams, so they never spill.
  struct Saver : VerilatedSerialize {
    std::span<const std::uint8_t> bytes() const { return {m_bufp, m_cp}; }
  };
  struct Restorer : VerilatedDeserialize {
    explicit Restorer(std::span<const std::uint8_t> bytes) {
      m_endp = std::copy(bytes.begin(), bytes.end(), m_bufp);
    }
    void fill() override {}
  };

  explicit VerilatedCore(std::unique_ptr<Top> top)
      : OutputPins<RootOf<Top>>(*top->rootp),
        top_(std::move(top)),
        root_(top_->rootp),
        registers_(top_->name()) {}

  static std::unique_ptr<Top> power_up(std::optional<std::uint64_t> seed) {
    VerilatedContext& context = verilated_context();
    context.randReset(seed ? 2 : 0);
    if (seed) context.randSeed(static_cast<int>(*seed % 0x7fffffff + 1));
    return std::make_unique<Top>(&context, unique_core_name().c_str());
  }

  std::unique_ptr<Top> top_;
  RootOf<Top>* root_;
  RtlRegisters registers_;
};

}  // namespace n2sim
