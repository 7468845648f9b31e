#include "proofs/terms.hpp"

namespace overfit::proofs {

constexpr tables::Square<int> tables::binomials = [] {
  Square<int> table{};
  for (std::size_t n = 0; n < side; ++n) {
    table[n][0] = 1;
    for (std::size_t j = 1; j <= n; ++j) table[n][j] = table[n - 1][j - 1] + table[n - 1][j];
  }
  return table;
}();

constexpr tables::Square<tables::Square<int>> tables::tails = [] {
  Square<Square<int>> table{};
  for (std::size_t n = 0; n < side; ++n) {
    for (std::size_t j = 0; j <= n; ++j) {
      for (std::size_t e = 0; e <= n; ++e) {
        int sum = 0;
        for (std::size_t s = 0; s <= e; ++s) {
          if (s <= j) sum += binomials[e][s] * binomials[n - e][j - s];
          table[n][j][e][s] = sum;
        }
      }
    }
  }
  return table;
}();

Place place_of(Mask column, Columns columns) {
  Place a{column};
  Mask down = 0;
  for (const Mask other : columns) {
    const Mask differ = column ^ other;
    const Mask step = (differ & (differ - 1)) == 0 ? differ : 0;
    a.up |= step & other;
    down |= step & column;
    a.inferior |= (other & ~column) == 0 ? differ : 0;
  }
  a.m = size_of(column);
  a.u = size_of(a.up);
  a.d = size_of(down);
  a.r = size_of(a.inferior);
  return a;
}

FamilyCheck with_places(std::function<void(const Trial&, Places)> check) {
  return [check = std::move(check)](const SmallFamily& family, bool thorough, Judge& judge) {
    std::array<Place, SmallFamily::max_columns> places;
    for (std::size_t a = 0; a < family.size; ++a) {
      places[a] = place_of(family.masks[a], family.columns());
    }
    for (const Partitions& on : splits_of(family.objects)) {
      check({family, on, thorough, judge}, {places.data(), family.size});
    }
  };
}

CombinatorialBound library_bound(const Trial& trial, const char* name, Learner learner) {
  return std::move(combinatorial_bounds(as_matrix(trial.family), trial.on.split, trial.on.eps,
                                        {name}, {.rule = rule_of(learner), .run = {.threads = 1}})
                       .at(0));
}

std::vector<Rational> exact_values(const CombinatorialBound& bound) {
  std::vector<Rational> values;
  values.reserve(bound.values.size());
  for (const Quantity& value : bound.values) values.push_back(value.exact());
  return values;
}

void compare_library(const Trial& trial, const char* name, const Curve& formula, long scale) {
  if (!trial.thorough) return;
  trial.equal(exact_values(library_bound(trial, name)), formula,
              "the library's bound and the formula", scale);
}

}  // namespace overfit::proofs
