// The kinds of finding. Their names are what reports print and what --no-check takes.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace n2sim {

enum class FindingKind : std::uint8_t {
  lost_return_address,
  return_address_overwritten,
  stack_unbalanced,
  register_not_restored,
  stack_overflow,
  tail_call_frame_leak,
  caller_frame_overwritten,
  handler_clobbered_register,
  executed_data,
  misaligned_access,
  unmapped_access,
  unhandled_exception,
  custom_instruction,
  shadow_stack_fault,
};

inline constexpr std::array<std::string_view, 14> kFindingKindNames{"lost-return-address",
                                                                    "return-address-overwritten",
                                                                    "stack-unbalanced",
                                                                    "register-not-restored",
                                                                    "stack-overflow",
                                                                    "tail-call-frame-leak",
                                                                    "caller-frame-overwritten",
                                                                    "handler-clobbered-register",
                                                                    "executed-data",
                                                                    "misaligned-access",
                                                                    "unmapped-access",
                                                                    "unhandled-exception",
                                                                    "custom-instruction",
                                                                    "shadow-stack-fault"};

constexpr std::string_view name(FindingKind kind) {
  return kFindingKindNames.at(static_cast<std::size_t>(kind));
}

// Which kinds are looked for. At first, all are.
class Checks {
 public:
  constexpr bool has(FindingKind kind) const { return (off_ & bit(kind)) == 0; }
  constexpr void turn_off(FindingKind kind) { off_ |= bit(kind); }

  // Leaves the faults that a core or the bus raises, which are the kinds after executed_data.
  constexpr void keep_only_hardware_faults() { off_ |= 2 * bit(FindingKind::executed_data) - 1; }

 private:
  static constexpr unsigned bit(FindingKind kind) { return 1U << static_cast<unsigned>(kind); }

  unsigned off_ = 0;
};

}  // namespace n2sim
