#include "tests/mutation/prover.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <iterator>
#include <ranges>
#include <regex>
#include <sstream>

#include "assembler/files.h"

namespace n2sim::strength {
namespace {

constexpr unsigned kClaimSeconds = 120;
// Merging gates of like function first often shows that the copies' multipliers are one.
constexpr std::string_view kScript =
    "scleanup; &get; &fraig -x -C 20; &put; scleanup; balance; pdr -nc";
constexpr std::string_view kScope = "u_core.";
// These may hold anything at any time, which only makes a claim harder to meet, but ABC faster.
constexpr const char* kData =
    R"(.*\.(registers|counters|[ab]_value|remainder|divisor|first|second)_q.*|m_[ab]|a_[ab]|a_result|retire_rd_value_o|.*quotient_o)";

// One copy of the core's logic within a miter.
struct Copy {
  Literal operator()(Literal in_core) const { return nodes[in_core / 2] ^ (in_core & 1); }

  std::vector<Literal> nodes;
};

}  // namespace

// Its inputs are the core's, then three free bits for each register. Its registers are the core's,
// then `started`, then one for each claim, which is set when the copies' next values differed.
class Prover::Miter {
 public:
  explicit Miter(const Prover& prover) : prover_(prover), core_(prover.core_) {
    const std::size_t count = core_.registers.size();
    aig_.inputs = core_.inputs + 3 * count;
    aig_.registers.resize(count + 1 + prover.claims_.size() + 1);
    aig_.registers[count].next = kTrue;
    for (std::size_t i = 0; i < count; ++i) {
      const bool powers_up_free = core_.registers[i].start > kTrue;
      aig_.registers[i].start = powers_up_free ? kFalse : core_.registers[i].start;
      state_.push_back(powers_up_free
                           ? aig_.choose(aig_.state(count), aig_.state(i), free_bit(0, i))
                           : aig_.state(i));
    }
    unscrambled_ = copy(0, state_);
    for (const Claim& claim : prover.claims_) live_.push_back(holds(claim, unscrambled_));
    live_.push_back(kTrue);
  }

  // Those that a bit of a wire of such a name comes straight from, in the plain core.
  std::vector<std::size_t> registers_named(const std::string& pattern) const {
    const std::regex names(fmt::format("{}({})", kScope, pattern));
    std::vector<std::size_t> registers;
    for (const auto& [name, bits] : prover_.wires_) {
      if (!std::regex_match(name, names)) continue;
      for (const auto& [bit, literal] : bits) {
        const auto found = std::ranges::find(state_, unscrambled_(literal));
        if (found != state_.end()) registers.push_back(found - state_.begin());
      }
    }
    if (registers.empty()) throw std::runtime_error("live.txt: no register is named " + pattern);
    return registers;
  }

  // Those from which no path leads to an output of the plain core, in any number of cycles.
  std::vector<bool> unread_registers() const {
    const std::size_t first_register = aig_.state(0) / 2;
    const std::size_t first_gate = first_register + aig_.registers.size();
    std::vector<bool> unread(first_gate + aig_.gates.size(), true);
    std::vector<Literal> to_visit;
    to_visit.reserve(core_.outputs.size());
    for (const Literal output : core_.outputs) to_visit.push_back(unscrambled_(output));
    while (!to_visit.empty()) {
      const std::size_t node = to_visit.back() / 2;
      to_visit.pop_back();
      if (node < first_register || !unread[node]) continue;
      unread[node] = false;
      if (node >= first_gate) {
        const auto [a, b] = aig_.gates[node - first_gate];
        to_visit.append_range(std::array{a, b});
      } else if (node - first_register < state_.size()) {
        to_visit.push_back(unscrambled_(core_.registers[node - first_register].next));
      }
    }
    return unread | std::views::drop(first_register) | std::views::take(state_.size()) |
           std::ranges::to<std::vector<bool>>();
  }

  Aig with_mutant(unsigned mutant) && {
    scramble();
    const Copy plain = copy(0, state_);
    return compare(plain, copy(mutant, state_), kTrue);
  }

  Aig with_other_values(std::size_t claim) && {
    const Literal unsteady = depends_on_idle_registers(claim);
    scramble();
    // Where the condition is one register, the constant spares ABC most of its work.
    std::vector<Literal> idle = state_;
    std::ranges::replace(idle, live_[claim], kFalse);
    std::ranges::replace(idle, live_[claim] ^ 1, kTrue);
    const Copy plain = copy(0, idle);
    std::vector<Literal> other = idle;
    for (std::size_t i = 0; i < other.size(); ++i) {
      if (prover_.claim_of_[i] == claim) other[i] = free_bit(2, i);
    }
    return compare(plain, copy(0, other), live_[claim] ^ 1, unsteady);
  }

 private:
  Literal free_bit(std::size_t set, std::size_t reg) const {
    return Aig::input(core_.inputs + set * core_.registers.size() + reg);
  }

  Copy copy(unsigned mutant, const std::vector<Literal>& state) {
    Copy made{{kFalse}};
    for (std::size_t i = 0; i < core_.inputs; ++i) made.nodes.push_back(Aig::input(i));
    for (const auto& [bit, literal] : prover_.wires_.at("mutant_i")) {
      made.nodes[literal / 2] = mutant >> bit & 1;
    }
    made.nodes.insert(made.nodes.end(), state.begin(), state.end());
    for (const auto& [a, b] : core_.gates) made.nodes.push_back(aig_.both(made(a), made(b)));
    return made;
  }

  Literal holds(const Claim& claim, const Copy& plain) {
    static const std::regex form(R"((!?)(.*?)(?:\[(\d+)\])?)");
    Literal all = kTrue;
    for (const std::string& term : claim.condition) {
      std::smatch parts;
      std::regex_match(term, parts, form);
      const auto wire = prover_.wires_.find(std::string(kScope) + parts.str(2));
      if (wire == prover_.wires_.end()) throw std::runtime_error("live.txt: no wire " + term);
      Literal any = kFalse;
      for (const auto& [bit, literal] : wire->second) {
        if (!parts[3].matched || std::stoul(parts[3]) == bit)
          any = aig_.either(any, plain(literal));
      }
      all = aig_.both(all, parts.length(1) == 0 ? any : any ^ 1);
    }
    return all;
  }

  Literal matters(std::size_t reg) const {
    return prover_.unread_[reg] ? kFalse : live_[prover_.claim_of_[reg]];
  }

  // Such a condition could excuse its own registers, or two could excuse each other's.
  Literal depends_on_idle_registers(std::size_t claim) {
    std::vector<Literal> other = state_;
    for (std::size_t i = 0; i < other.size(); ++i) {
      other[i] = aig_.choose(matters(i), other[i], free_bit(1, i));
    }
    return aig_.differ(live_[claim], holds(prover_.claims_[claim], copy(0, other)));
  }

  void scramble() {
    for (std::size_t i = 0; i < state_.size(); ++i) {
      const Literal known = prover_.forgotten_[i] ? kFalse : matters(i);
      state_[i] = aig_.choose(known, state_[i], free_bit(1, i));
    }
  }

  Aig compare(const Copy& one, const Copy& other, Literal when, Literal bad = kFalse) {
    const Copy plain = copy(0, state_);
    const auto note = [&](Literal& found, Literal in_core, Literal counts) {
      found = aig_.either(found, aig_.both(counts, aig_.differ(one(in_core), other(in_core))));
    };
    // What a RAM takes in during the reset is as arbitrary as what it powered up with.
    const Literal after_reset = aig_.both(when, aig_.state(state_.size()));
    const std::size_t flags = state_.size() + 1;
    for (std::size_t i = 0; i < state_.size(); ++i) {
      aig_.registers[i].next = plain(core_.registers[i].next);
      if (prover_.unread_[i]) continue;
      note(aig_.registers[flags + prover_.claim_of_[i]].next, core_.registers[i].next,
           prover_.in_ram_[i] ? after_reset : when);
    }
    for (const Literal output : core_.outputs) note(bad, output, after_reset);
    for (std::size_t claim = 0; claim < live_.size(); ++claim) {
      bad = aig_.either(bad, aig_.both(live_[claim], aig_.state(flags + claim)));
    }
    aig_.outputs = {bad};
    return std::move(aig_);
  }

  const Prover& prover_;
  const Aig& core_;
  Aig aig_;
  Copy unscrambled_;
  std::vector<Literal> state_;
  std::vector<Literal> live_;  // for each claim, then for the registers of none
};

Prover::Prover(std::filesystem::path folder, const std::string& core)
    : folder_(std::move(folder)),
      core_(read_ascii_aig(folder_ / "observed.aag")),
      wires_(read_wire_names(folder_ / "observed.names")) {
  std::istringstream lines(read_file(folder_ / "prover/live.txt"));
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string cores;
    std::string registers;
    words >> cores >> registers;
    if (!("," + cores + ",").contains("," + core + ",")) continue;
    claims_.push_back({registers, {std::istream_iterator<std::string>(words), {}}});
  }
  claim_of_.assign(core_.registers.size(), claims_.size());
  forgotten_.resize(core_.registers.size());
  in_ram_.resize(core_.registers.size());
  const Miter miter(*this);
  unread_ = miter.unread_registers();
  for (std::size_t claim = 0; claim < claims_.size(); ++claim) {
    for (const std::size_t i : miter.registers_named(claims_[claim].registers))
      claim_of_[i] = claim;
  }
  for (const std::size_t i : miter.registers_named(kData)) forgotten_[i] = true;
  for (const std::size_t i : miter.registers_named(".*registers_q.*")) in_ram_[i] = true;
}

bool Prover::is_equivalent(unsigned mutant, unsigned seconds) const {
  return never_rises(Miter(*this).with_mutant(mutant), fmt::format("mutant{}", mutant), seconds);
}

void Prover::check_claim(std::size_t claim) const {
  if (!never_rises(Miter(*this).with_other_values(claim), fmt::format("claim{}", claim),
                   kClaimSeconds)) {
    throw std::runtime_error("live.txt: no proof for the line of " + claims_[claim].registers);
  }
}

bool Prover::never_rises(const Aig& miter, const std::string& name, unsigned seconds) const {
  const std::filesystem::path proofs = folder_ / "proofs";
  write_binary_aig(miter, proofs / (name + ".aig"));
  setenv("PROOFS", proofs.c_str(), 1);  // so the path needs no quoting
  const int status = std::system(fmt::format(R"(cd "$PROOFS" && ulimit -c 0 && ulimit -S -t {1} &&
                     exec yosys-abc -q 'read {0}.aig; {2}' >{0}.log 2>&1)",
                                             name, seconds, kScript)
                                     .c_str());
  std::filesystem::remove(proofs / (name + ".aig"));
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU) return false;
  const std::string log = read_file(proofs / (name + ".log"));
  if (log.contains("was asserted in frame")) return false;
  if (log.contains("Property proved")) return true;
  throw std::runtime_error("ABC failed: " + log);
}

}  // namespace n2sim::strength
