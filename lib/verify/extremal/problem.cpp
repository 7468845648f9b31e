#include "verify/extremal/problem.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "overfit/exact/hypergeometric.hpp"

namespace overfit::verify {

ExtremalProblem::ExtremalProblem(Split sizes, long most_columns, Rational least_gap)
    : split(sizes), columns(most_columns), eps(std::move(least_gap)) {
  std::vector<Rational> tails;
  for (long m = 0; m <= split.objects(); ++m) {
    thresholds.push_back(overfitting_threshold(split, m, eps));
    tails.push_back(overfitting_probability(split, m, eps));
    if (tails.back() > 0) useful_errors.push_back(m);
  }
  std::ranges::stable_sort(useful_errors, [&](long a, long b) { return tails[a] > tails[b]; });
  at_most = std::min<Rational>(1, columns * *std::ranges::max_element(tails));
}

void sort_by_falling_errors(DigitColumns& columns) {
  std::ranges::stable_sort(columns, std::greater(), [](const std::string& column) {
    return std::ranges::count(column, '1');
  });
}

FoundFamily worst_column(const ExtremalProblem& problem) {
  const long errors = problem.useful_errors.empty() ? 0 : problem.useful_errors.front();
  return {{std::string(errors, '1') + std::string(problem.split.objects() - errors, '0')},
          overfitting_probability(problem.split, errors, problem.eps)};
}

}  // namespace overfit::verify
