#include "testbench/fuzz/shrinker.h"

#include <algorithm>
#include <ranges>

#include "testbench/fuzz/excerpt.h"

namespace n2sim::fuzz {
namespace {

// Only a short program is worth trying pairs of lines on, or other seeds.
constexpr std::size_t kShort = 40;
constexpr unsigned kOtherSeeds = 8;

bool is_label(const Line& line) { return line.kind == Line::Kind::label; }

class Shrinker {
 public:
  Shrinker(Trial failing, const Recipe& recipe, const Finish& finish,
           const std::function<bool()>& patient)
      : best_(std::move(failing)),
        can_(recipe, best_.setup.core, *best_.setup.board),
        recipe_(recipe),
        finish_(finish),
        patient_(patient) {
    const auto end = std::ranges::find_if(
        text(), [](const Line& line) { return is_label(line) && line.label == Label::end; });
    ending_ = *(end + 1);
  }

  Trial shrink() && {
    if (!accept(best_)) return std::move(best_);
    simplify_conditions();
    keep_only_the_last_steps();
    if (!drop_what_never_runs() && best_.sketch.instruction_count() > kShort) {
      jump_over_runs_of_lines();
    }
    for (std::size_t before = 0; before != text().size() + best_.sketch.handler.size();) {
      before = text().size() + best_.sketch.handler.size();
      drop_what_never_runs();
      drop_runs_of_lines();
      simplify_conditions();
      keep_only_the_last_steps();
      replace_by_results();
      drop_pairs();
    }
    simplify_words();
    attempt([](Trial& trial) { trial.setup.wanted_checks = {}; });
    drop_idle_labels();
    return std::move(best_);
  }

 private:
  const Lines& text() const { return best_.sketch.text; }

  // Makes the candidate the best so far if it is fair and still fails.
  bool accept(Trial candidate) {
    if (!patient_()) return false;
    candidate.link();
    const bool by_chance = candidate.setup.wait_states.random || candidate.setup.random_interrupts;
    const bool tries_seeds = by_chance && candidate.sketch.instruction_count() < 2 * kShort;
    for (unsigned tries = tries_seeds ? kOtherSeeds : 1; tries != 0; --tries) {
      std::optional<Rehearsal> rehearsal = rehearse(candidate, recipe_, finish_, limit_);
      if (!rehearsal) return false;
      Run run(candidate.setup);
      finish_(run, kTrialCycles, nullptr);
      if (run.world.verdict.status == Status::diverged) {
        best_ = std::move(candidate);
        rehearsal_ = std::move(*rehearsal);
        failed_at_ = run.world.instructions;
        limit_ = 4 * rehearsal_.cycles + 1000;
        return true;
      }
      ++candidate.setup.seed;
    }
    return false;
  }

  template <class Change>
  bool attempt(Change change) {
    Trial candidate = best_;
    change(candidate);
    return accept(std::move(candidate));
  }

  // Labels stay, so that no line is left pointing at nothing.
  template <class Test>
  bool drop(Test unwanted) {
    Trial candidate = best_;
    Lines& lines = candidate.sketch.text;
    lines.clear();
    for (std::size_t i = 0; i < text().size(); ++i) {
      if (is_label(text()[i]) || !unwanted(i)) lines.push_back(text()[i]);
    }
    return lines.size() < text().size() && candidate.sketch.instruction_count() != 0 &&
           accept(std::move(candidate));
  }

  std::vector<std::size_t> words() const {
    std::vector<std::size_t> indices;
    for (std::size_t i = 0; i < text().size(); ++i) {
      if (!is_label(text()[i])) indices.push_back(i);
    }
    return indices;
  }

  void simplify_conditions() {
    for (bool Setup::* option : {&Setup::random_interrupts, &Setup::random_state,
                                 &Setup::shadow_stack, &Setup::return_predictor}) {
      if (best_.setup.*option) attempt([&](Trial& trial) { trial.setup.*option = false; });
    }
    for (const unsigned fixed : {0U, 1U}) {
      const WaitStates& waits = best_.setup.wait_states;
      if (!waits.random && waits.fixed <= fixed) break;
      attempt([&](Trial& trial) { trial.setup.wait_states = {fixed}; });
    }
    if (best_.sketch.handler.empty() || best_.setup.random_interrupts) return;
    if (!attempt([](Trial& trial) { trial.sketch.handler.clear(); }) &&
        best_.sketch.handler.size() > 1) {
      attempt([](Trial& trial) { trial.sketch.handler = {{op("eret")}}; });
    }
  }

  // Most faults need only the operands of the few instructions that show them. This tries a new
  // program of those alone, with their registers set to the values that they had.
  void keep_only_the_last_steps() {
    const std::vector<Rehearsal::Step> steps = rehearsal_.steps;
    const Sketch whole = best_.sketch;
    const std::size_t end = std::min<std::size_t>(steps.size(), failed_at_ + 2);
    for (std::size_t length = 1; length <= std::min<std::size_t>(end, 8); ++length) {
      for (std::size_t last = end; last >= length && last + 4 > end; --last) {
        Lines lines =
            excerpt(can_, std::span(steps).subspan(last - length, length), whole, ending_);
        const auto is_instruction = [](const Line& l) { return l.kind == Line::Kind::instruction; };
        if (std::ranges::count_if(lines, is_instruction) >=
            std::ranges::count_if(text(), is_instruction)) {
          continue;
        }
        if (attempt([&](Trial& trial) { trial.sketch.text = std::move(lines); })) return;
      }
    }
  }

  bool drop_what_never_runs() {
    std::vector<bool> runs(text().size());
    for (const Rehearsal::Step& step : rehearsal_.steps) runs[step.line] = true;
    return drop(
        [&](std::size_t i) { return !runs[i] && text()[i].kind == Line::Kind::instruction; });
  }

  void drop_runs_of_lines() {
    for (std::size_t length = std::bit_floor(words().size()); length != 0; length /= 2) {
      // From the end, for what comes late is seldom needed by what comes early.
      std::vector<std::size_t> indices = words();
      for (std::size_t end = indices.size(); end != 0; end -= std::min(end, length)) {
        const std::size_t first = indices[end - std::min(end, length)];
        const std::size_t last = indices[end - 1];
        if (!drop([&](std::size_t i) { return i >= first && i <= last; })) end_at(first, last);
      }
      drop_what_never_runs();
    }
  }

  // The run of lines may be all that stands between the failure and the end.
  void end_at(std::size_t first, std::size_t last) {
    if (text()[first].kind != Line::Kind::instruction || text()[first] == ending_ ||
        first == last) {
      return;
    }
    attempt([&](Trial& trial) {
      Lines& lines = trial.sketch.text;
      Line ending = ending_;
      if (ending.fixup != Fixup::none) ending.label = trial.sketch.new_label(LabelKind::local);
      const auto from = lines.begin() + static_cast<std::ptrdiff_t>(first);
      const auto to = lines.begin() + static_cast<std::ptrdiff_t>(last) + 1;
      const auto kept = std::remove_if(from, to, [](const Line& line) { return !is_label(line); });
      lines.insert(lines.erase(kept, to), ending);
      if (ending.fixup != Fixup::none) {
        const auto at = lines.begin() + (kept - from) + static_cast<std::ptrdiff_t>(first);
        lines.insert(at, {.label = ending.label, .kind = Line::Kind::label});
      }
    });
  }

  // For a fault that depends on where things lie: this leaves all that stays at its address.
  void jump_over_runs_of_lines() {
    if (!can_.has(op("br"))) return;
    const auto blank = [](Line& line) {
      if (line.kind == Line::Kind::instruction) line = {.kind = Line::Kind::data};
    };
    for (std::size_t length = std::bit_floor(words().size()); length > 1; length /= 2) {
      std::vector<std::size_t> running;
      running.reserve(rehearsal_.steps.size());
      for (const Rehearsal::Step& step : rehearsal_.steps) running.push_back(step.line);
      std::ranges::sort(running);
      running.erase(std::ranges::unique(running).begin(), running.end());
      attempt([&](Trial& trial) {
        for (auto [i, line] : std::views::enumerate(trial.sketch.text)) {
          if (!std::ranges::binary_search(running, static_cast<std::size_t>(i))) blank(line);
        }
      });
      for (std::size_t end = running.size(); end >= length; end -= length) {
        attempt([&](Trial& trial) {
          Lines& lines = trial.sketch.text;
          const auto first = lines.begin() + static_cast<std::ptrdiff_t>(running[end - length]);
          const auto after = lines.begin() + static_cast<std::ptrdiff_t>(running[end - 1]) + 1;
          const Label target = trial.sketch.new_label(LabelKind::local);
          std::for_each(first, after, blank);
          *first = {op("br"), Fixup::branch, target};
          lines.insert(after, {.label = target, .kind = Line::Kind::label});
        });
      }
    }
  }

  // A constant in place of an instruction frees all that went into its operands.
  void replace_by_results() {
    if (best_.sketch.instruction_count() > 4 * kShort) return;
    for (std::size_t i = text().size(); i-- != 0;) {
      const auto step = std::ranges::find(rehearsal_.steps, i, &Rehearsal::Step::line);
      if (step == rehearsal_.steps.end()) continue;
      const Retirement retired = step->retired;
      const Control& control = decode(retired.instruction);
      const bool reads = (control.reads_a && register_a(retired.instruction) != Reg::zero &&
                          register_a(retired.instruction) != retired.rd) ||
                         control.reads_b || control.action == Action::load;
      if (!reads || retired.rd == Reg::zero || control.links) continue;
      const Lines lines = setting(can_, retired.rd, retired.rd_value);
      if (lines.empty()) continue;
      attempt([&](Trial& trial) {
        Lines& all = trial.sketch.text;
        all.insert(all.erase(all.begin() + static_cast<std::ptrdiff_t>(i)), lines.begin(),
                   lines.end());
      });
    }
  }

  // Such as a push and its pop, or a call and its return.
  void drop_pairs() {
    if (best_.sketch.instruction_count() > kShort) return;
    for (std::size_t second = text().size(); second-- != 0;) {
      for (std::size_t first = second; first-- != 0 && second < text().size();) {
        const bool both = text()[first].kind == Line::Kind::instruction &&
                          text()[second].kind == Line::Kind::instruction;
        if (both && drop([&](std::size_t i) { return i == first || i == second; })) break;
      }
    }
  }

  void simplify_words() {
    if (best_.sketch.instruction_count() > 4 * kShort) return;
    for (const std::size_t i : words()) {
      const Line line = text()[i];
      const auto change_to = [&](Word word) {
        return word != text()[i].word &&
               attempt([&](Trial& trial) { trial.sketch.text[i].word = word; });
      };
      const Instruction& row = instruction_of(line.word);
      if (line.kind == Line::Kind::data) {
        change_to(0);
      } else if (kOp.of(line.word) == kRTypeOp && !row.name.empty()) {
        const Word ignored = ignored_fields(line.word);
        change_to((line.word & ~ignored) | (row.bits & ignored));
      } else if (line.fixup == Fixup::none && decode(line.word).use_immediate) {
        const Word bare = line.word & ~kImm16.mask();
        if (kImm16.of(line.word) > 1 && !change_to(bare)) change_to(bare | kImm16.with(1));
      }
    }
  }

  void drop_idle_labels() {
    const Lines all = text();
    std::erase_if(best_.sketch.text, [&](const Line& label) {
      return is_label(label) && label.label != Label::start &&
             std::ranges::none_of(all, [&](const Line& line) { return line.uses(label.label); });
    });
  }

  Trial best_;
  Repertoire can_;
  const Recipe& recipe_;
  const Finish& finish_;
  const std::function<bool()>& patient_;
  Line ending_;
  Rehearsal rehearsal_;
  std::uint64_t failed_at_ = 0;  // in instructions
  Cycle limit_ = kTrialCycles;
};

}  // namespace

Trial shrink(Trial failing, const Recipe& recipe, const Finish& finish,
             const std::function<bool()>& patient) {
  return Shrinker(std::move(failing), recipe, finish, patient).shrink();
}

}  // namespace n2sim::fuzz
