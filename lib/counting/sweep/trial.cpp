// In a sample, two prefixes that would merge are seldom both present, so a plain sample would count
// prefixes and not states. Most merges can be seen from one side, though. If every live contender
// is right on an object that a prefix skipped, then taking it would have hurt only the dead: the
// prefix that took it has the same key, and stands for both. Likewise for an object that was taken
// and on which all live contenders err.
#include "counting/sweep/trial.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/parallel.hpp"
#include "counting/sweep/brancher.hpp"
#include "counting/sweep/cost.hpp"
#include "counting/sweep/finish.hpp"
#include "counting/sweep/level.hpp"

namespace overfit::sweep {
namespace {

class TrialRun {
 public:
  TrialRun(const Plan& plan, const TrialLimits& limits, const RunControl& run)
      : plan_(plan), limits_(limits), run_(run), brancher_(plan), words_(words_for(plan.depth())) {}

  Trial run() && {
    start();
    while (level_.number < plan_.depth()) {
      if (trial_.operations > limits_.operations || trial_.peak_bytes > limits_.bytes)
        return trial_;
      thin();
      advance();
    }
    for (const State* state : level_.states) {
      trial_.operations += weight_ * finish_operations(plan_, *state);
    }
    trial_.milestones.push_back(trial_.operations);
    trial_.complete = true;
    return trial_;
  }

 private:
  void start() {
    const Child root = brancher_.root();
    StateIndex index(1, 1, pool_);
    Term term{.table = unit_table(), .more_score = root.more_score};
    index.add(0, root.key, hash_key(root.key), term);
    decided_.assign(2 * words_, 0);
    settle(std::move(index).release(0), static_cast<double>(brancher_.take_operations()));
  }

  /// Leaves as many states as the effort allows, evenly spread over the list.
  void thin() {
    const double allowed = std::max(limits_.effort - trial_.effort, limits_.effort / 4) /
                           std::ceil(static_cast<double>(plan_.depth() - level_.number) / 2);
    const std::size_t size = level_.states.size();
    const double affordable = std::max(2.0, allowed / effort_of_a_state_);
    if (affordable >= static_cast<double>(size)) return;
    const auto kept = static_cast<std::size_t>(affordable);
    for (std::size_t i = 0; i < kept; ++i) {
      const std::size_t begin = i * size / kept;
      const std::size_t end = (i + 1) * size / kept;
      level_.states[i] = level_.states[begin + mix_bits(++draws_) % (end - begin)];
    }
    level_.states.resize(kept);
    weight_ *= static_cast<double>(size) / static_cast<double>(kept);
    trial_.exact = false;
  }

  /// Whether another prefix stands for those that decided these objects and have this key.
  bool is_stood_for(Key key, const Word* decided) {
    for (std::size_t w = 0; w < words_; ++w) {
      const Word skipped = decided[2 * w];
      const Word taken = decided[2 * w + 1];
      if ((skipped | taken) == 0) continue;
      const Word* const plane = plan_.plane(w);
      const Entry mask = plan_.index_mask();
      Word some = 0;
      Word all = ~Word{0};
      for (const Entry entry : key) {
        some |= plane[entry & mask];
        all &= plane[entry & mask];
      }
      if (((skipped & ~some) | (taken & all)) != 0) return true;
    }
    return false;
  }

  void advance() {
    const std::vector<State*>& states = level_.states;
    const std::size_t bit = plan_.depth() - level_.number - 1;
    const Step step(plan_, level_.number + 1);
    std::uint64_t lookups = 0;
    std::vector<Term> terms(2 * states.size());
    StateIndex index(terms.size(), 1, pool_);
    std::vector<Word> next_decided;
    std::vector<Word> decided(2 * words_);
    std::vector<bool> counted;
    for (std::size_t i = 0; i < states.size(); ++i) {
      check_stop(run_);
      const State& state = *states[i];
      const auto children = brancher_.branch(step, state.key(), state.table->taken);
      for (const std::int32_t took : {0, 1}) {
        const auto& [key, more_score] = children[took];
        if (key.empty()) continue;
        lookups += lookup_operations(key.size());
        Term& term = terms[2 * i + took];
        term = {.table = state.table, .more_score = more_score, .more_taken = took};
        const bool same = key.data() == state.key().data();
        const auto [child, is_new] = index.add(0, key, same ? state.hash : hash_key(key), term);
        std::copy_n(&decided_[state.number * decided.size()], decided.size(), decided.begin());
        if (!same) decided[bit / word_bits * 2 + took] |= Word{1} << bit % word_bits;
        if (is_new) {
          next_decided.insert(next_decided.end(), decided.begin(), decided.end());
          counted.push_back(false);
        }
        if (trial_.exact || same || !is_stood_for(key, decided.data()))
          counted[child->number] = true;
        for (std::size_t w = 0; w < decided.size(); ++w) {
          next_decided[child->number * decided.size() + w] &= decided[w];
        }
      }
    }
    Level next = std::move(index).release(level_.number + 1);
    if (std::ranges::find(counted, true) != counted.end()) {
      std::erase_if(next.states, [&](const State* state) { return !counted[state->number]; });
    }
    decided_ = std::move(next_decided);
    settle(std::move(next), static_cast<double>(brancher_.take_operations() + lookups));
  }

  /// Gives the level its tables, and accounts for it. `operations` went into its keys.
  void settle(Level next, double operations) {
    const std::size_t limbs = plan_.limbs(next.number);
    TableAdder adder(plan_.feasible(next.number), 0);
    double effort = operations;
    double bytes = 0;
    for (State* state : next.states) {
      const Term* const terms = state->terms.load(std::memory_order_relaxed);
      Table head = adder.measure(terms);
      state->table = adder.add(terms, next.arenas[0]);
      head.limbs = static_cast<std::uint32_t>(limbs);
      bytes += static_cast<double>(with_slack(state_bytes(state->size) + head.bytes()));
      operations += static_cast<double>(table_operations(head, limbs));
      effort += static_cast<double>(table_operations(head, 0) / 2 + (state->size + 8) * words_);
    }
    effort_of_a_state_ =
        effort / static_cast<double>(std::max<std::size_t>(1, level_.states.size()));
    trial_.effort += effort;
    trial_.operations += weight_ * operations;
    trial_.milestones.push_back(trial_.operations);
    bytes *= weight_;
    trial_.peak_bytes = std::max(trial_.peak_bytes, bytes + std::exchange(level_bytes_, bytes));
    level_ = std::move(next);
  }

  const Plan& plan_;
  TrialLimits limits_;
  const RunControl& run_;
  Brancher brancher_;
  std::size_t words_;
  BlockPool pool_;
  Level level_;
  /// For each state and word, the objects that all its prefixes skipped, then those that all took.
  std::vector<Word> decided_;
  /// How many states of the real run each one here stands for.
  double weight_ = 1;
  double level_bytes_ = 0;
  double effort_of_a_state_ = 1;
  Word draws_ = 0;
  Trial trial_;
};

}  // namespace

Trial run_trial(const Plan& plan, const TrialLimits& limits, const RunControl& run) {
  return TrialRun(plan, limits, run).run();
}

}  // namespace overfit::sweep
