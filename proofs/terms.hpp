// What the combinatorial bounds are made of, in word-sized integers on at most 12 objects.
#pragma once

#include <algorithm>
#include <array>

#include "overfit/bounds/combinatorial_bounds.hpp"
#include "proofs/truth.hpp"

namespace overfit::proofs {

namespace tables {

inline constexpr std::size_t side = most_objects + 1;
template <typename Entry>
using Square = std::array<std::array<Entry, side>, side>;

extern const Square<int> binomials;
extern const Square<Square<int>> tails;

}  // namespace tables

/// C(n, j), which is 0 unless 0 <= j <= n.
[[nodiscard]] inline long choose(long n, long j) {
  return j < 0 || j > n ? 0 : tables::binomials[n][j];
}

/// G: the j-subsets of n objects that hold at most s of e marked ones.
[[nodiscard]] inline long subsets(long n, long j, long e, long s) {
  if (j < 0 || j > n || e < 0 || e > n || s < 0) return 0;
  return tables::tails[n][j][e][std::min(s, e)];
}

/// Where a column a stands in its family.
struct Place {
  Mask errors = 0;
  Mask up = 0;        ///< The objects x outside a for which a + x is a column.
  Mask inferior = 0;  ///< The union of a \ b over the columns b inside a.
  long m = 0;
  long u = 0;  ///< The size of `up`.
  long d = 0;  ///< The objects x of a for which a - x is a column.
  long r = 0;  ///< The size of `inferior`.
};

[[nodiscard]] Place place_of(Mask column, Columns columns);

using Places = std::span<const Place>;

/// Runs the check for every l.
[[nodiscard]] FamilyCheck with_places(std::function<void(const Trial&, Places)> check);

/// T(m, u, r) = G(L - u - r, l - u, m - r, s(m)) at the e-th eps.
[[nodiscard]] inline long pinned(const Partitions& on, long m, long u, long r, std::size_t e) {
  return subsets(on.objects - u - r, on.train - u, m - r, on.threshold[m][e]);
}

/// The sum of term(place, e) over the columns, at each eps.
template <typename Term>
[[nodiscard]] Curve sum_over(const Partitions& on, Places places, Term term) {
  Curve sum{};
  for (const Place& a : places) {
    for (std::size_t e = 0; e < on.eps.size(); ++e) sum[e] += term(a, e);
  }
  return sum;
}

/// The library's bound of that name on the trial's family, split and eps.
[[nodiscard]] CombinatorialBound library_bound(const Trial& trial, const char* name,
                                               Learner learner = Learner::pessimistic);

[[nodiscard]] std::vector<Rational> exact_values(const CombinatorialBound& bound);

/// In a thorough trial, the library's bound must equal the formula, which is over N times `scale`.
void compare_library(const Trial& trial, const char* name, const Curve& formula, long scale = 1);

}  // namespace overfit::proofs
