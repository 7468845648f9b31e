#pragma once

#include <memory>
#include <string>
#include <utility>
#include <variant>

#include "overfit/exact/enclosure.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit {

/// A sampled value. [lower, upper] holds the truth with probability at least `confidence`.
struct Estimate {
  Rational value;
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

  /// Each throws InputError if the quantity is of another kind.
  [[nodiscard]] const Rational& exact() const;
  [[nodiscard]] const Enclosure& enclosure() const;
  [[nodiscard]] const Estimate& estimate() const;

 private:
  // Shared, since the many columns that a sample never chose have one estimate.
  std::variant<std::monostate, Rational, Enclosure, std::shared_ptr<const Estimate>> value_;
};

/// The value (`nearest`), or the lower (`down`) or upper (`up`) end of its interval.
/// Throws InputError if it is absent.
[[nodiscard]] std::string to_decimal(const Quantity& value, int digits = 20,
                                     Rounding rounding = Rounding::nearest);

}  // namespace overfit
