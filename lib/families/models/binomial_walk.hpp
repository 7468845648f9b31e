// Runs of binomials, each term from the one before by a ratio of small numbers.
#pragma once

#include <algorithm>
#include <vector>

#include "overfit/exact/hypergeometric.hpp"

namespace overfit::models {

/// Multiplies by `up` / `down`, where the result is known to be whole.
inline void rescale(Integer& value, long up, long down) {
  mpz_mul_ui(value.get_mpz_t(), value.get_mpz_t(), up);
  mpz_divexact_ui(value.get_mpz_t(), value.get_mpz_t(), down);
}

/// sum += a b, with no temporary.
inline void add_product(Integer& sum, const Integer& a, const Integer& b) {
  mpz_addmul(sum.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
}

/// C(n, 0), ..., C(n, min(n, last)).
[[nodiscard]] inline std::vector<Integer> binomial_row(long n, long last) {
  std::vector<Integer> row(std::min(n, last) + 1, 1);
  for (long j = 1; j < std::ssize(row); ++j) rescale(row[j] = row[j - 1], n - j + 1, j);
  return row;
}

[[nodiscard]] inline Integer sum_of(const std::vector<Integer>& terms) {
  Integer sum;
  for (const Integer& term : terms) sum += term;
  return sum;
}

/// Calls visit(i, scale C(marked, i) C(others, drawn - i)) for each i at which that can be
/// positive.
template <typename Visit>
void for_each_draw(long marked, long others, long drawn, const Integer& scale, Visit visit) {
  const long first = std::max(0L, drawn - others);
  const long last = std::min(marked, drawn);
  if (first > last) return;
  Integer ways = scale * binomial(marked, first) * binomial(others, drawn - first);
  for (long i = first; i <= last; ++i) {
    visit(i, ways);
    rescale(ways, (marked - i) * (drawn - i), (i + 1) * (others - drawn + i + 1));
  }
}

/// C(marked, i) C(others, drawn - i), by i.
[[nodiscard]] inline std::vector<Integer> draws(long marked, long others, long drawn,
                                                const Integer& scale) {
  std::vector<Integer> by_marked(std::clamp(drawn, 0L, marked) + 1);
  for_each_draw(marked, others, drawn, scale,
                [&](long i, const Integer& ways) { by_marked[i] = ways; });
  return by_marked;
}

}  // namespace overfit::models
