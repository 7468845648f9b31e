// The few exact operations of the walk over flats, on machine words and on FLINT's integers.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <exception>

#include "exact/flint.hpp"

namespace overfit {

struct WordOverflow : std::exception {};

/// Every value stored is below 2^63 in magnitude, or WordOverflow is thrown. So a product is below
/// 2^126, and a difference of two products fits a signed 128-bit integer.
struct WordArithmetic {
  using Number = std::int64_t;
  __extension__ using Product = __int128;

  static void set(Number& result, const Fmpz& value) {
    if (fmpz_bits(value) > 63) throw WordOverflow();
    result = fmpz_get_si(value);
  }
  static void set_one(Number& result) { result = 1; }
  static void set_signed(Number& result, Number value, int sign) { result = sign * value; }
  static int sign(Number value) {
    return static_cast<int>(value > 0) - static_cast<int>(value < 0);
  }

  /// The sign of a b - c d.
  static int cross_sign(Number a, Number b, Number c, Number d) {
    const Product cross = Product{a} * b - Product{c} * d;
    return static_cast<int>(cross > 0) - static_cast<int>(cross < 0);
  }

  /// (a b - c d) / divisor, which is known to be whole.
  static void set_minor(Number& result, Number a, Number b, Number c, Number d, Number divisor) {
    Product minor = Product{a} * b - Product{c} * d;
    if (divisor != 1) minor /= divisor;
    if (minor > INT64_MAX || minor < -INT64_MAX) throw WordOverflow();
    result = static_cast<Number>(minor);
  }

  /// Roughly a / b, for b != 0.
  static double rough_ratio(Number a, Number b) {
    return static_cast<double>(a) / static_cast<double>(b);
  }
};

/// The same, at any size.
class FlintArithmetic {
 public:
  using Number = Fmpz;

  static void set(Fmpz& result, const Fmpz& value) { fmpz_set(result, value); }
  static void set_one(Fmpz& result) { fmpz_one(result); }
  static void set_signed(Fmpz& result, const Fmpz& value, int sign) {
    fmpz_mul_si(result, value, sign);
  }
  static int sign(const Fmpz& value) { return fmpz_sgn(value); }

  int cross_sign(const Fmpz& a, const Fmpz& b, const Fmpz& c, const Fmpz& d) {
    set_cross(a, b, c, d);
    return fmpz_sgn(cross_);
  }

  void set_minor(Fmpz& result, const Fmpz& a, const Fmpz& b, const Fmpz& c, const Fmpz& d,
                 const Fmpz& divisor) {
    set_cross(a, b, c, d);
    fmpz_divexact(result, cross_, divisor);
  }

  static double rough_ratio(const Fmpz& a, const Fmpz& b) {
    slong a_exponent = 0;
    slong b_exponent = 0;
    const double ratio = fmpz_get_d_2exp(&a_exponent, a) / fmpz_get_d_2exp(&b_exponent, b);
    return std::ldexp(ratio, std::clamp<slong>(a_exponent - b_exponent, -1000, 1000));
  }

 private:
  void set_cross(const Fmpz& a, const Fmpz& b, const Fmpz& c, const Fmpz& d) {
    fmpz_mul(cross_, a, b);
    fmpz_submul(cross_, c, d);
  }

  Fmpz cross_;
};

}  // namespace overfit
