#include "analysis/leading_columns.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <numeric>

#include "analysis/win_chances.hpp"
#include "counting/planner.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {

// If a does as well as c, then s(a) - s(c) <= handicap(c) - handicap(a). So a overfits at least as
// much if its mean score, l m / L + handicap, is no lower. Under maximal discrepancy any winner
// does, and the columns whose delta varies most come first.
LeadingColumns::LeadingColumns(const ErrorMatrix& matrix, Split split, const Rule& rule,
                               const RunControl& run)
    : rule_(rule), job_(counting_job(matrix, split, rule)), order_(job_.ranking.contenders.size()) {
  const bool is_discrepancy = rule.name() == Rule::discrepancy().name();
  std::vector<long> keys;
  keys.reserve(order_.size());
  for (const auto& [a, handicap] : job_.ranking.contenders) {
    keys.push_back(is_discrepancy ? std::abs(2 * matrix.errors(a) - split.objects())
                                  : split.train() * matrix.errors(a) + split.objects() * handicap);
  }
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::stable_sort(order_, {}, [&](std::size_t place) { return keys[place]; });
  chances_ = win_chances(job_, order_, run);
}

std::size_t LeadingColumns::needed_for(const Rational& width) const {
  std::size_t size = order_.size();
  for (Rational others; size > 1; --size) {
    others += chances_[column(size - 1)];
    if (others > width) break;
  }
  return size;
}

Rule LeadingColumns::rule_among(std::size_t size) const {
  std::vector<std::size_t> places(order_.begin(), order_.begin() + static_cast<long>(size));
  std::ranges::sort(places);
  Ranking ranking{.random_ties = job_.ranking.random_ties};
  for (const std::size_t place : places)
    ranking.contenders.push_back(job_.ranking.contenders[place]);
  return Rule(std::make_shared<const Rule::Definition>(
      Rule::Definition{rule_.name(), [ranking](const ErrorMatrix&, Split) { return ranking; }}));
}

bool LeadingColumns::fit(std::size_t size, const CountOptions& options) const try {
  CountOptions alone = options;  // So that any number of ranks keeps the same columns.
  alone.run.cluster = nullptr;
  return !plan_count(counting_job(job_.matrix, job_.split, rule_among(size)), alone).empty();
} catch (const LimitError&) {
  return false;
}

void LeadingColumns::count(std::size_t size, const CountOptions& options,
                           PartialLaw& partial) const {
  partial.leading_law = count_outcomes(job_.matrix, job_.split, rule_among(size), options);
  take(size, partial);
}

void LeadingColumns::take(std::size_t size, PartialLaw& partial) const {
  partial.chances = chances_;
  partial.leading.clear();
  for (std::size_t rank = 0; rank < size; ++rank) {
    partial.leading.push_back(column(rank));
    partial.chances[column(rank)] = 0;
  }
}

}  // namespace overfit
