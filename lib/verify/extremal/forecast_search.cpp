// Knuth's estimate of a tree's size: a random child stands for as many as there were choices on the
// way to it. The doubles here only forecast work.
#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/parallel.hpp"
#include "core/work.hpp"
#include "counting/sample/random_stream.hpp"
#include "verify/extremal/family_tree.hpp"
#include "verify/extremal/problem.hpp"

namespace overfit::verify {
namespace {

/// A sample of one level's promising families.
struct LevelSample {
  std::vector<TreeFamily> families;
  /// How many the first so many stand for.
  std::vector<double> running_weights;
  long draws = 1;
  /// For the whole level.
  double steps = 0;
};

class TreeSampler {
 public:
  TreeSampler(const ExtremalProblem& problem, WideWord best, const RunControl& run)
      : problem_(problem),
        tree_(problem, [&](std::uint64_t) { report_progress(run, "sizing the search", 0); }),
        best_{.overfitting = best} {}

  [[nodiscard]] const TreeFamily& best() const { return best_; }

  [[nodiscard]] LevelSample root() const { return {{tree_.root()}, {1}}; }

  LevelSample below(const LevelSample& level) {
    constexpr long most_draws = 20'000;
    const std::uint64_t enough = tree_.counter().steps() + steps_for_a_level;
    const double all = level.running_weights.back();
    LevelSample next{.draws = 0};
    for (; next.draws < most_draws && tree_.counter().steps() < enough; ++next.draws) {
      const double point = all * (static_cast<double>(random_.next() >> 12U) * 0x1p-52);
      const auto place = std::ranges::lower_bound(level.running_weights, point);
      draw_child(level.families[place - level.running_weights.begin()],
                 all / static_cast<double>(level.draws), next);
    }
    next.steps /= static_cast<double>(next.draws);
    return next;
  }

 private:
  static constexpr std::uint64_t steps_for_a_level = 5'000'000;

  void draw_child(const TreeFamily& parent, double weight, LevelSample& next) {
    std::vector<NewColumn> starts;
    for (const long m : problem_.useful_errors) {
      if (const auto start = tree_.begin(parent, m, best_.overfitting)) starts.push_back(*start);
    }
    if (starts.empty()) return;
    NewColumn column = starts[random_.below(starts.size())];
    weight *= static_cast<double>(starts.size());
    while (column.blocks_done < std::ssize(parent.blocks)) {
      next.steps += weight;
      const auto [least, most] = FamilyTree::choices(parent, column);
      if (most < least) return;
      FamilyTree::choose(parent, column, least + random_.below(most - least + 1));
      weight *= static_cast<double>(most - least + 1);
    }
    TreeFamily child;
    if (!FamilyTree::finish(parent, column, child)) return;
    next.steps += weight * steps_to_count(child, parent);
    if (!tree_.is_promising(child, best_.overfitting)) return;
    next.families.push_back(std::move(child));
    next.running_weights.push_back(
        weight + (next.running_weights.empty() ? 0 : next.running_weights.back()));
  }

  /// A count that may be too long to try gets the most that it could be.
  double steps_to_count(TreeFamily& child, const TreeFamily& parent) {
    const double ways = tree_.counter().rough_steps(child.blocks);
    if (ways > 10.0 * steps_for_a_level) {
      child.overfitting = parent.overfitting + tree_.tail(child.errors.back());
      return ways;
    }
    const std::uint64_t before = tree_.counter().steps();
    tree_.count(child);
    if (child.overfitting > best_.overfitting) best_ = child;
    return static_cast<double>(tree_.counter().steps() - before);
  }

  const ExtremalProblem& problem_;
  FamilyTree tree_;
  TreeFamily best_;
  RandomStream random_{0, 0};
};

}  // namespace

SearchForecast forecast_search(const ExtremalProblem& problem, const FoundFamily& known,
                               long max_work_seconds, const RunControl& run) {
  TreeSampler sampler(problem, as_wide_word(floor(known.value * problem.split.partitions())), run);
  Integer operations;
  LevelSample level = sampler.root();
  while (!level.families.empty() && within_work_limit(operations, max_work_seconds)) {
    level = sampler.below(level);
    operations += Integer(level.steps) * operations_in_a_step;
  }
  return {operations, better_of(known, sampler.best(), problem.split)};
}

}  // namespace overfit::verify
