#include "bounds/classical/rough_log.hpp"

#include <cmath>
#include <numbers>

namespace overfit {
namespace {

/// ln(x 2^shift), off by under 2^-48 + 2^-51 of its size. With a mantissa m near 1, it is the
/// series of 2 artanh(z) for z = (m - 1) / (m + 1); |z| < 0.172, so 11 terms leave under 2^-60.
double plain_log(double x, long shift = 0) {
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  const double z = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (int odd = 21; odd > 0; odd -= 2) series = series * (z * z) + 1.0 / odd;
  return static_cast<double>(exponent + shift) * std::numbers::ln2 + 2 * z * series;
}

RoughLog with_room(double log) { return {log, (1 + std::abs(log)) * 0x1p-44}; }

/// Stirling's series is off by less than its next term. Its terms are under 25 (n + 1).
RoughLog rough_log_factorial(long whole) {
  if (whole < 2) return {0, 0};
  constexpr double log_root_of_two_pi = 0.91893853320467274;
  const auto n = static_cast<double>(whole);
  return {(n + 0.5) * plain_log(n) - n + log_root_of_two_pi + 1 / (12 * n),
          1 / (359 * n * n * n) + (n + 1) * 0x1p-41};
}

RoughLog rough_log_of_integer(const Integer& number) {
  long shift = 0;
  const double leading = mpz_get_d_2exp(&shift, number.get_mpz_t());
  return with_room(plain_log(leading, shift));
}

}  // namespace

RoughLog rough_log(double x, double relative_error) {
  return with_room(plain_log(x)) + RoughLog{0, 2 * relative_error};
}

RoughLog rough_log(const Rational& positive) {
  return rough_log_of_integer(positive.get_num()) - rough_log_of_integer(positive.get_den());
}

RoughLog rough_log_binomial(long n, long j) {
  return rough_log_factorial(n) - rough_log_factorial(j) - rough_log_factorial(n - j);
}

}  // namespace overfit
