#include "counting/event/conditions.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "core/bits.hpp"
#include "overfit/exact/error.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit::event {
namespace {

/// A score, and a place in the order of priority.
using Pair = std::pair<long, std::size_t>;

class ConditionMaker {
 public:
  ConditionMaker(const CountProblem& problem, const Watch& watch)
      : problem_(problem), watch_(watch) {}

  [[nodiscard]] long fewest(std::size_t column) const {
    return std::max(0L, problem_.matrix.errors(column) - problem_.split.control());
  }
  [[nodiscard]] long most(std::size_t column) const {
    return std::min(problem_.matrix.errors(column), problem_.split.train());
  }

  /// That the least pair is at least `first`, and below `end`.
  [[nodiscard]] Condition between(Pair first, Pair end) const {
    std::vector<Ranked> ranked;
    for (std::size_t place = 0; place < problem_.ranking.contenders.size(); ++place) {
      const auto [column, handicap] = problem_.ranking.contenders[place];
      const auto budget_below = [&, &own = handicap](Pair pair) {
        return pair.first - own - (place < pair.second ? 0 : 1);
      };
      const long forbidden = budget_below(first);
      const long wanted = std::min(budget_below(end), most(column));
      const long errors = problem_.matrix.errors(column);
      if (forbidden >= fewest(column))
        ranked.push_back({errors - 2 * forbidden, false, {column, forbidden}});
      if (wanted >= fewest(column) && wanted > forbidden)
        ranked.push_back({errors - 2 * wanted, true, {column, wanted}});
    }
    std::ranges::stable_sort(ranked, {},
                             [](const Ranked& r) { return std::pair(r.potential, r.is_wanted); });
    watch_.spend(100 * problem_.ranking.contenders.size());
    Condition condition;
    std::vector<Word> some_bits;
    std::vector<Word> none_bits;
    for (const auto& [potential, is_wanted, budget] : ranked) {
      if (implies_one(budget, condition.none, none_bits)) continue;
      if (is_wanted && implies_one(budget, condition.some, some_bits)) continue;
      (is_wanted ? condition.some : condition.none).push_back(budget);
      if (condition.some.size() + condition.none.size() > watch_.most_budgets)
        throw LimitError(too_many_columns());
      std::vector<Word>& kept = is_wanted ? some_bits : none_bits;
      const BitSpan bits = problem_.matrix.bits(budget.column);
      kept.insert(kept.end(), bits.begin(), bits.end());
    }
    return condition;
  }

 private:
  /// A budget can imply only those of a lower potential, or itself.
  struct Ranked {
    long potential;
    bool is_wanted;
    Budget budget;
  };

  /// `columns` has the bits of the others' columns, one after another.
  [[nodiscard]] bool implies_one(Budget own, const std::vector<Budget>& others,
                                 BitSpan columns) const {
    const BitSpan bits = problem_.matrix.bits(own.column);
    std::size_t tried = 0;
    while (tried < others.size() &&
           own.errors + count_difference(columns.subspan(tried * bits.size(), bits.size()), bits) >
               others[tried].errors) {
      ++tried;
    }
    watch_.spend(10 + tried * (1 + bits.size()));
    return tried < others.size();
  }

  const CountProblem& problem_;
  const Watch& watch_;
};

}  // namespace

Note too_many_columns() {
  return {"too_many_columns", "too many columns stay in the race for event"};
}

std::vector<Condition> overfitting_conditions(const CountProblem& problem, const Rational& eps,
                                              const Watch& watch) {
  const std::vector<Contender>& contenders = problem.ranking.contenders;
  const ConditionMaker maker(problem, watch);
  std::map<long, long> threshold_by_errors;
  std::vector<long> thresholds;
  // No winner's pair is above any column's highest.
  Pair last{2 * problem.split.train() + 1, 0};
  for (const auto& [column, handicap] : contenders) {
    const auto [known, is_new] = threshold_by_errors.try_emplace(problem.matrix.errors(column));
    if (is_new) known->second = overfitting_threshold(problem.split, known->first, eps);
    last = std::min(last, {handicap + maker.most(column), thresholds.size()});
    thresholds.push_back(known->second);
  }

  std::vector<Condition> conditions;
  const auto add = [&](Pair first, Pair end) {
    if (Condition condition = maker.between(first, end); !condition.some.empty())
      conditions.push_back(std::move(condition));
  };
  std::optional<Pair> first;
  for (long score = 0; score <= last.first; ++score) {
    watch.spend(5 * contenders.size());
    for (Pair pair{score, 0}; pair.second < contenders.size() && pair <= last; ++pair.second) {
      const auto [column, handicap] = contenders[pair.second];
      if (score - handicap < maker.fewest(column)) continue;
      const bool overfits = score - handicap <= thresholds[pair.second];
      if (overfits && !first) first = pair;
      if (!overfits && first) add(*std::exchange(first, std::nullopt), pair);
    }
  }
  if (first) add(*first, {last.first, last.second + 1});
  return conditions;
}

}  // namespace overfit::event
