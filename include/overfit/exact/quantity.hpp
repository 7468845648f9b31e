#pragma once

#include <compare>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>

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

/// A sampled value. [lower, upper] holds the truth with probability at least `confidence`.
struct Estimate {
  Rational
      value;  ///< The sample's own. It may lie outside an interval that was cut by other means.
  Rational lower;
  Rational upper;
  Rational confidence;
};

/// A computed number together with what is known of it.
class Quantity {
 public:
  enum class Kind { absent, exact, enclosure, estimate };

  /// Absent: it does not apply (a ratio over 0, a bound outside its conditions) or was not asked
  /// for.
  Quantity() = default;
  // NOLINTBEGIN(google-explicit-constructor): each of these is a quantity.
  Quantity(Rational exact) : value_(std::move(exact)) {}
  Quantity(Enclosure enclosure) : value_(std::move(enclosure)) {}
  Quantity(Estimate estimate) : value_(std::make_shared<const Estimate>(std::move(estimate))) {}
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] Kind kind() const { return static_cast<Kind>(value_.index()); }
  [[nodiscard]] bool has_value() const { return kind() != Kind::absent; }
  [[nodiscard]] bool is_estimate() const { return kind() == Kind::estimate; }

  /// Each throws InputError if the quantity is of another kind.
  [[nodiscard]] const Rational& exact() const;
  [[nodiscard]] const Enclosure& enclosure() const;
  [[nodiscard]] const Estimate& estimate() const;

  /// The ends of its interval; both are the value if that is exact. Each throws InputError if the
  /// quantity is absent, and as `Enclosure::lower` does.
  [[nodiscard]] Rational lower() const;
  [[nodiscard]] Rational upper() const;

  /// Whether it has ends that differ by more than 1% of the larger in size.
  [[nodiscard]] bool is_wide() const;

  /// A copy that is a promise: it stays true if it is raised, and may be false if it is lowered.
  [[nodiscard]] Quantity as_guarantee() const;
  [[nodiscard]] bool is_guarantee() const { return is_guarantee_; }

  /// The one number that may stand for it, to `digits` significant digits:
  ///   - of an enclosure, its middle, and none if it is wide;
  ///   - of an enclosed guarantee, its upper end, unless the ends agree to that many digits;
  ///   - of an estimate, the sample's own value, and none if that lies outside the interval.
  [[nodiscard]] std::optional<std::string> decimal(int digits = 20) const;

 private:
  // Shared, since the many columns that a sample never chose have one estimate.
  std::variant<std::monostate, Rational, Enclosure, std::shared_ptr<const Estimate>> value_;
  bool is_guarantee_ = false;
};

/// `Quantity::decimal` (`nearest`), or the lower (`down`) or upper (`up`) end of its interval.
/// Throws InputError if there is no such number.
[[nodiscard]] std::string to_decimal(const Quantity& value, int digits = 20,
                                     Rounding rounding = Rounding::nearest);

}  // namespace overfit
