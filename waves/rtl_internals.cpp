#include "waves/rtl_internals.h"

#include <Ve_open.h>
#include <Vf_open.h>
#include <Vstep_open.h>
#include <fmt/core.h>
#include <verilated_syms.h>

#include <bit>
#include <map>

#include "testbench/bench/world.h"
#include "testbench/rtl/verilated_core.h"

namespace n2sim {
namespace {

template <class Top>
class OpenCore final : public RtlInternals {
 public:
  explicit OpenCore(const World& world)
      : core_(world.straps(),
              world.setup.random_state ? std::optional(world.setup.seed) : std::nullopt) {
    const RegisterValues values = world.start_registers();
    for (unsigned i = 1; i < kRegisterCount; ++i) {
      core_.registers().write(static_cast<Reg>(i), values.at(i));
    }
    find_probes(core_.name());
  }

  void drive(const Inputs& inputs) override { core_.drive(inputs); }
  void clock() override { core_.clock(); }

 private:
  VerilatedCore<Top> core_;
};

// A signal of more than 64 bits is cut into the words that Verilator keeps it in.
void add_probes(std::vector<RtlInternals::Probe>& probes, const std::string& scope,
                const std::string& name, const VerilatedVar& signal, const char* storage) {
  const auto width = static_cast<unsigned>(signal.packed().elements());
  if (width <= 64) return probes.push_back({{scope, name, width}, storage});
  for (unsigned low = 0; low < width; low += 32) {
    probes.push_back({{scope, fmt::format("{}_from_bit_{}", name, low), std::min(32U, width - low)},
                      storage + low / 8});
  }
}

std::uint64_t eight_bytes_at(const char* storage) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t bits = 0;
  std::memcpy(&bits, storage, sizeof bits);
  return bits;
}

}  // namespace

void RtlInternals::declare(std::vector<WaveVariable>& variables,
                           std::vector<std::uint64_t>& values) {
  std::map<const char*, std::vector<Field>> by_cell;
  for (const auto& [variable, storage] : probes_) {
    const unsigned offset = reinterpret_cast<std::uintptr_t>(storage) % sizeof(std::uint64_t);
    const Field field{~std::uint64_t{0} >> (64 - variable.width) << 8 * offset, 8 * offset,
                      static_cast<std::uint32_t>(variables.size())};
    by_cell[storage - offset].push_back(field);
    variables.push_back(variable);
    values.push_back((eight_bytes_at(storage - offset) & field.mask) >> field.shift);
  }
  for (const auto& [storage, fields] : by_cell) {
    const auto first = static_cast<std::uint32_t>(fields_.size());
    fields_.insert(fields_.end(), fields.begin(), fields.end());
    cells_.push_back(
        {storage, eight_bytes_at(storage), first, static_cast<std::uint32_t>(fields_.size())});
  }
}

WaveChange* RtlInternals::add_changes(WaveChange* end) {
  for (Cell& cell : cells_) {
    const std::uint64_t now = eight_bytes_at(cell.storage);
    if (now == cell.seen) continue;
    const std::uint64_t changed = now ^ std::exchange(cell.seen, now);
    for (const auto [mask, shift, variable] :
         std::span(fields_).subspan(cell.first_field, cell.end_field - cell.first_field)) {
      if ((changed & mask) != 0) *end++ = {variable, (now & mask) >> shift};
    }
  }
  return end;
}

std::unique_ptr<RtlInternals> RtlInternals::make(const World& world) {
  if (world.setup.core == CoreKind::f) return std::make_unique<OpenCore<Vf_open>>(world);
  if (world.setup.core == CoreKind::e) return std::make_unique<OpenCore<Ve_open>>(world);
  return std::make_unique<OpenCore<Vstep_open>>(world);
}

// Scopes are named CORE.MODULE.INSTANCE..., and the map has them in order. CORE.TOP only repeats
// the pins.
void RtlInternals::find_probes(const std::string& core) {
  for (const auto& [key, found] : *verilated_context().scopeNameMap()) {
    const std::string path = key;
    if (!path.starts_with(core + ".") || path == core + ".TOP" || found->varsp() == nullptr)
      continue;
    const std::string scope = "internals" + path.substr(core.size());
    for (const auto& [name, signal] : *found->varsp()) {
      if (signal.isParam() || std::string_view(name) == "clk_i") continue;
      const auto* storage = static_cast<const char*>(signal.datap());
      if (signal.udims() == 0) {
        add_probes(probes_, scope, name, signal, storage);
      } else if (signal.udims() == 1 && signal.elements(1) <= kMaxWords) {
        for (int i = 0; i < signal.elements(1); ++i, storage += signal.entSize()) {
          add_probes(probes_, scope, fmt::format("{}_{}", name, i), signal, storage);
        }
      }
    }
  }
}

}  // namespace n2sim
