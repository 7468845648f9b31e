#pragma once

#include <compare>
#include <memory>
#include <string>
#include <utility>

#include "overfit/exact/numbers.hpp"

namespace overfit {

/// An interval that certainly holds a real number: the type of anything with exp, log or a root.
/// Every operation rounds outward, at the larger precision of its operands. Copies are cheap.
class Enclosure {
 public:
  static constexpr long default_bits = 192;

  /// Encloses `value`. Requires 2 <= bits <= 2^24.
  explicit Enclosure(const Rational& value, long bits = default_bits);

  /// Exactly these ends; arithmetic may add 2^-29 of the width. Throws InputError if lower > upper.
  [[nodiscard]] static Enclosure between(const Rational& lower, const Rational& upper,
                                         long bits = default_bits);

  [[nodiscard]] long bits() const;

  /// The ends. Both throw LimitError past a binary exponent of 2^28 either way; `to_decimal`
  /// prints such an end all the same.
  [[nodiscard]] Rational lower() const;
  [[nodiscard]] Rational upper() const;

  struct Ball;                 ///< Private to the library.
  template <typename AnyBall>  // A template, so that `Enclosure(0)` is not read as a null pointer.
  explicit Enclosure(std::shared_ptr<AnyBall> ball) : ball_(std::move(ball)) {}
  [[nodiscard]] const Ball& ball() const { return *ball_; }

 private:
  std::shared_ptr<const Ball> ball_;
};

[[nodiscard]] Enclosure operator-(const Enclosure& x);
[[nodiscard]] Enclosure operator+(const Enclosure& x, const Enclosure& y);
[[nodiscard]] Enclosure operator-(const Enclosure& x, const Enclosure& y);
[[nodiscard]] Enclosure operator*(const Enclosure& x, const Enclosure& y);
/// Throws InputError if `y` may be 0.
[[nodiscard]] Enclosure operator/(const Enclosure& x, const Enclosure& y);

/// Throws LimitError if the precision is too low to bound the result.
[[nodiscard]] Enclosure exp(const Enclosure& x);
/// The natural logarithm. Throws InputError unless `x` is certainly positive.
[[nodiscard]] Enclosure log(const Enclosure& x);
/// The root of the part of `x` that is not negative. Throws InputError if there is none.
[[nodiscard]] Enclosure sqrt(const Enclosure& x);

/// `less` or `greater` when that is certain, `equivalent` when both are the same single point,
/// and otherwise `unordered`: undecided at this precision.
[[nodiscard]] std::partial_ordering compare(const Enclosure& x, const Enclosure& y);

/// The midpoint (`nearest`), a lower limit (`down`) or an upper limit (`up`), at any exponent.
[[nodiscard]] std::string to_decimal(const Enclosure& value, int digits = 20,
                                     Rounding rounding = Rounding::nearest);

}  // namespace overfit
