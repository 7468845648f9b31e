#pragma once

#include "overfit/exact/numbers.hpp"
#include "overfit/exact/split.hpp"

namespace overfit {

/// C(n, j), which is 0 unless 0 <= j <= n. Throws LimitError if min(j, n - j) times the number of
/// bits of n passes 2^26.
[[nodiscard]] Integer binomial(long n, long j);

// Below, a classifier errs on m = `errors` of the L objects, and s is the number of those errors
// that a uniformly drawn partition puts in training:
//   P[s] = C(m, s) C(L - m, l - s) / C(L, l).
// Each function throws InputError unless 0 <= m <= L. The cost is nearly linear in
// n = min(l, k, m, L - m), and the limit is that of `binomial(L, n)`.

/// P[s = at].
[[nodiscard]] Rational hypergeometric_mass(Split split, long errors, long at);

/// P[s <= at].
[[nodiscard]] Rational hypergeometric_lower_tail(Split split, long errors, long at);

/// P[s > at].
[[nodiscard]] Rational hypergeometric_upper_tail(Split split, long errors, long at);

/// The most training errors at which the classifier overfits by `eps`:
///   delta >= eps  <=>  s <= floor(l (m - eps k) / L),
/// cut to [-1, l]. Any `eps` is allowed.
[[nodiscard]] long overfitting_threshold(Split split, long errors, const Rational& eps);

/// H(m, eps) = P[delta >= eps] for one classifier.
[[nodiscard]] Rational overfitting_probability(Split split, long errors, const Rational& eps);

}  // namespace overfit
