#include "counting/sweep/dry_run.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/parallel.hpp"
#include "counting/sweep/brancher.hpp"
#include "counting/sweep/common_objects.hpp"
#include "counting/sweep/cost.hpp"
#include "counting/sweep/level.hpp"
#include "counting/sweep/sample_weights.hpp"

namespace overfit::sweep {
namespace {

/// The dry run is exact for its first tenth of a second, or a fifth of its effort if that is less.
constexpr double effort_before_sampling = 1e8;
/// After that a level gets this share of what the real run spends on it, unless it is cheap.
constexpr double dry_run_share = 0.1;
constexpr double effort_of_a_cheap_level = 8e5;
constexpr double fewest_sampled_states = 4;

class DryRunner {
 public:
  DryRunner(const Plan& plan, const DryRunLimits& limits, const RunControl& run)
      : plan_(plan),
        limits_(limits),
        run_(run),
        brancher_(plan),
        weights_(plan, draw_tree_, true) {}

  DryRun run() && {
    start();
    while (level_.number < plan_.depth() && !should_end()) {
      thin();
      advance();
    }
    // If the dry run ended early, the levels to come are taken to fade out evenly.
    estimate_.operations +=
        level_operations_ * static_cast<double>(plan_.depth() - level_.number) / 2;
    if (level_.number == plan_.depth()) {
      for (const State* state : level_.states) {
        estimate_.operations += weight(*state) * common_object_operations(plan_, *state);
      }
      estimate_.milestones.push_back(estimate_.operations);
    }
    return std::move(estimate_);
  }

 private:
  double& weight(const State& state) { return weights_[state.number].weight; }

  [[nodiscard]] bool should_end() const {
    // To go on for a better figure is worth a little of the limit.
    const bool too_long =
        estimate_.operations > 2 * limits_.operations && effort_ > limits_.operations / 100;
    return estimate_.clearly_too_large || too_long || effort_ > 2 * limits_.effort;
  }

  void start() {
    const Child root = brancher_.root();
    StateIndex index(1, 1, pool_);
    Term term{.table = unit_table(), .more_score = root.more_score};
    index.add(0, root.key, hash_key(root.key), term);
    spend(1, brancher_.take_operations());
    settle(std::move(index).release(0));
  }

  void spend(double weight, std::uint64_t operations) {
    effort_ += static_cast<double>(operations);
    estimate_.operations += weight * static_cast<double>(operations);
  }

  /// Keeps as many states as the effort allows, by systematic sampling. Large keys have the most
  /// descendants, so a state's chance goes with its size.
  void thin() {
    const auto levels_left = static_cast<double>(plan_.depth() - level_.number + 2);
    const double most = 3 * std::max(limits_.effort - effort_, limits_.effort / 4) / levels_left;
    const bool early = !sampled_ && effort_ < std::min(effort_before_sampling, limits_.effort / 5);
    const double allowed =
        early
            ? most
            : std::min(most, std::max(effort_of_a_cheap_level, dry_run_share * level_operations_));
    const double affordable = std::max(fewest_sampled_states, allowed / effort_of_a_state_);
    if (affordable >= static_cast<double>(level_.states.size())) return;
    sampled_ = true;
    double mass = 0;
    for (const State* state : level_.states) mass += weight(*state) * state->size;
    double position = std::ldexp(static_cast<double>(mix_bits(level_.number + 1) >> 32U), -32);
    std::vector<State*> kept;
    for (State* state : level_.states) {
      const double chance = std::min(1.0, affordable * weight(*state) * state->size / mass);
      position += chance;
      if (position < 1) continue;
      position -= 1;
      SampledState& sampled = weights_[state->number];
      sampled.weight /= chance;
      sampled.line = draw_tree_.survive(sampled.line, chance);
      kept.push_back(state);
    }
    level_.states = std::move(kept);
  }

  void advance() {
    const Step step(plan_, level_.number + 1);
    spend(1, step_operations(plan_, step.level));
    std::vector<Term> terms(2 * level_.states.size());
    StateIndex index(terms.size(), 1, pool_);
    SampleWeights weights(plan_, draw_tree_, false);
    Term* term = terms.data();
    for (const State* state : level_.states) {
      check_stop(run_);
      const auto children = brancher_.branch(step, state->key(), state->table->taken);
      spend(weight(*state), brancher_.take_operations());
      for (const std::int32_t took : {0, 1}) {
        const auto& [key, more_score] = children[took];
        if (key.empty()) continue;
        spend(weight(*state), lookup_operations(key.size()));
        *term = {.table = state->table, .more_score = more_score, .more_taken = took};
        const bool same = key.data() == state->key().data();
        const State& child = *index.add(0, key, same ? state->hash : hash_key(key), *term++).state;
        weights.add(child.number, weights_, state->number, same ? Key() : key, step.rest_objects,
                    took == 1);
        effort_ += static_cast<double>(40 + key.size() + words_for(plan_.depth()));
      }
    }
    weights.allow_for_unseen_merges();
    weights_ = std::move(weights);
    settle(std::move(index).release(step.level));
  }

  /// Gives the level its tables, and closes its accounts.
  void settle(Level next) {
    const std::size_t limbs = plan_.limbs(next.number);
    TableAdder adder(plan_.feasible(next.number), 0);
    double bytes = 0;
    for (State* state : next.states) {
      const Term* const terms = state->terms.load(std::memory_order_relaxed);
      Table head = adder.measure(terms);
      state->table = adder.add(terms, next.arenas[0]);
      head.limbs = static_cast<std::uint32_t>(limbs);
      bytes +=
          weight(*state) * static_cast<double>(with_slack(state_bytes(state->size) + head.bytes()));
      estimate_.operations += weight(*state) * static_cast<double>(table_operations(head, limbs));
      effort_ += static_cast<double>(80 + 8 * head.scores.size());
    }
    effort_of_a_state_ = (effort_ - std::exchange(earlier_effort_, effort_)) /
                         static_cast<double>(std::max<std::size_t>(1, level_.states.size()));
    level_operations_ = estimate_.operations - (next.number == 0 ? 0 : estimate_.milestones.back());
    estimate_.milestones.push_back(estimate_.operations);
    estimate_.peak_bytes =
        std::max(estimate_.peak_bytes, bytes + std::exchange(level_bytes_, bytes));
    estimate_.clearly_too_large =
        estimate_.peak_bytes > (sampled_ ? estimate_margin : 1) * limits_.bytes;
    level_ = std::move(next);
  }

  const Plan& plan_;
  DryRunLimits limits_;
  const RunControl& run_;
  Brancher brancher_;
  BlockPool pool_;
  Level level_;
  DrawTree draw_tree_;
  SampleWeights weights_;
  bool sampled_ = false;
  // Of the real run, at the last level.
  double level_bytes_ = 0;
  double level_operations_ = 0;
  // Of the dry run itself.
  double effort_ = 0;
  double earlier_effort_ = 0;
  double effort_of_a_state_ = 1;
  DryRun estimate_;
};

}  // namespace

DryRun dry_run(const Plan& plan, const DryRunLimits& limits, const RunControl& run) {
  return DryRunner(plan, limits, run).run();
}

}  // namespace overfit::sweep
