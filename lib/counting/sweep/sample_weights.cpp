// The two constants here, a share and a square root, were fitted to full runs on linear
// classifiers, thresholds and small sets of columns. They affect estimates only.
#include "counting/sweep/sample_weights.hpp"

#include <algorithm>
#include <cmath>

namespace overfit::sweep {
namespace {

/// The share of likely duplicates that are states of their own after all: their twin took another
/// number of objects, and may keep other contenders in reach.
constexpr double distinct_duplicates = 0.4;

}  // namespace

std::size_t DrawTree::survive(std::size_t line, double chance) {
  if (chance >= 1) return line;
  draws_.push_back({line, chance});
  return draws_.size() - 1;
}

double DrawTree::chance_apart(std::size_t one, std::size_t other) const {
  double of_one = 1;
  double of_other = 1;
  while (one != other) {
    std::size_t& later = one > other ? one : other;
    (one > other ? of_one : of_other) *= draws_[later].chance;
    later = draws_[later].before;
  }
  return std::max(of_one, of_other);
}

SampleWeights::SampleWeights(const Plan& plan, const DrawTree& draw_tree, bool with_root)
    : plan_(&plan), draw_tree_(&draw_tree), way_(2 * words_for(plan.depth())) {
  if (!with_root) return;
  states_.emplace_back();
  decided_ = way_;
}

// If every live contender is right on an object that was skipped, then to take it would have hurt
// only the dead. Likewise if they all err on one that was taken.
bool SampleWeights::forget_idle_decisions(Key key) {
  const Entry mask = plan_->index_mask();
  bool found = false;
  for (std::size_t w = 0; 2 * w < way_.size(); ++w) {
    const Word* const plane = plan_->plane(w);
    Word skipped_in_vain = way_[2 * w];
    Word taken_in_vain = way_[2 * w + 1];
    for (std::size_t i = 0; i < key.size() && (skipped_in_vain | taken_in_vain) != 0; ++i) {
      skipped_in_vain &= ~plane[key[i] & mask];
      taken_in_vain &= plane[key[i] & mask];
    }
    way_[2 * w] ^= skipped_in_vain;
    way_[2 * w + 1] ^= taken_in_vain;
    found = found || (skipped_in_vain | taken_in_vain) != 0;
  }
  return found;
}

void SampleWeights::add(std::size_t child, const SampleWeights& earlier, std::size_t parent,
                        Key key, std::size_t bit, bool took) {
  std::copy_n(&earlier.decided_[parent * way_.size()], way_.size(), way_.begin());
  if (!key.empty()) way_[bit / word_bits * 2 + (took ? 1 : 0)] |= Word{1} << bit % word_bits;
  SampledState given = earlier.states_[parent];
  given.is_duplicate = !key.empty() && forget_idle_decisions(key);
  if (child == states_.size()) {
    states_.push_back(given);
    decided_.insert(decided_.end(), way_.begin(), way_.end());
    return;
  }
  for (std::size_t w = 0; w < way_.size(); ++w) decided_[child * way_.size() + w] &= way_[w];

  SampledState& known = states_[child];
  if (!known.is_duplicate && !given.is_duplicate && known.line != given.line) {
    // A merge that is seen between distant lines stands for many that are not. The inverse chance
    // would be fair, but a lucky meeting would then wipe out the estimate.
    const auto [light, heavy] = std::minmax(known.weight, given.weight);
    const double rarity = std::min(light, 1 / draw_tree_->chance_apart(known.line, given.line));
    unseen_merges_ += heavy * std::max(0.0, std::sqrt(rarity) - 1);
  }
  // A state is as likely to be in the sample as its likeliest way.
  if (known.is_duplicate == given.is_duplicate ? given.weight < known.weight : known.is_duplicate)
    known = given;
}

void SampleWeights::allow_for_unseen_merges() {
  double total = 0;
  for (SampledState& sampled : states_) {
    if (sampled.is_duplicate && sampled.line != 0) sampled.weight *= distinct_duplicates;
    total += sampled.weight;
  }
  const double discount = std::max(0.5, 1 - unseen_merges_ / total);
  for (SampledState& sampled : states_) sampled.weight = std::max(1.0, sampled.weight * discount);
}

}  // namespace overfit::sweep
