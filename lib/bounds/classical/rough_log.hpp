// Logarithms in doubles with a proved error, which settle most comparisons long before Arb could.
// They use only the four operations, since the C library promises nothing of its own logarithm.
#pragma once

#include <limits>

#include "overfit/exact/numbers.hpp"

namespace overfit {

/// The true value is within `error`. That also covers the rounding of 20 later sums of terms that
/// are no larger.
struct RoughLog {
  double value = 0;
  double error = std::numeric_limits<double>::infinity();

  friend RoughLog operator+(RoughLog a, RoughLog b) {
    return {a.value + b.value, a.error + b.error};
  }
  friend RoughLog operator-(RoughLog a, RoughLog b) {
    return {a.value - b.value, a.error + b.error};
  }
  [[nodiscard]] bool is_certainly_negative() const { return value < -error; }
};

/// Of a number that is within `relative_error` of x > 0, for a relative error up to 1/2.
[[nodiscard]] RoughLog rough_log(double x, double relative_error);
[[nodiscard]] RoughLog rough_log(const Rational& positive);
/// Of C(n, j), for 0 <= j <= n < 2^35.
[[nodiscard]] RoughLog rough_log_binomial(long n, long j);

}  // namespace overfit
