#include "io/write/number_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "analysis/quantities.hpp"
#include "exact/decimal.hpp"

namespace overfit {
namespace {

std::string without_trailing_zeros(std::string decimal) {
  if (decimal.find('.') == std::string::npos) return decimal;
  const std::size_t end = std::min(decimal.find('e'), decimal.size());
  std::size_t last = decimal.find_last_not_of('0', end - 1);
  if (decimal[last] == '.') --last;
  return decimal.erase(last + 1, end - last - 1);
}

/// The value as a decimal, if that many digits hold it exactly.
std::optional<std::string> exact_decimal(const Rational& value, int digits) {
  const std::string below = to_decimal(value, digits, Rounding::down);
  if (below != to_decimal(value, digits, Rounding::up)) return std::nullopt;
  return without_trailing_zeros(below);
}

std::string in_math_mode(std::string text) {
  if (const std::size_t mark = text.find('e'); mark != std::string::npos) {
    text = fmt::format("{} \\cdot 10^{{{}}}", text.substr(0, mark), text.substr(mark + 1));
  }
  if (text.starts_with('~')) text.replace(0, 1, "\\approx ");
  return fmt::format("${}$", text);
}

}  // namespace

std::string exact_text(const Rational& value) {
  return exact_decimal(value, 20).value_or(value.get_str());
}

std::string rounded_text(const Quantity& value, int digits) {
  if (!value.has_value()) return "-";
  if (is_wide(value, digits) || !value.decimal(1)) return ends_text(value, digits);
  if (value.kind() == Quantity::Kind::exact) {
    if (const auto exact = exact_decimal(value.exact(), digits)) return *exact;
  }
  return (is_estimate(value) ? "~" : "") + to_decimal(value, digits);
}

std::string ends_text(const Quantity& value, int digits) {
  return to_decimal(value, digits, Rounding::down) + " to " +
         to_decimal(value, digits, Rounding::up);
}

std::string interval_text(const Quantity& value) {
  return rounded_text(value) + (is_estimate(value) ? " (" + ends_text(value) + ")" : "");
}

Rational rounded_end(const Quantity& value, int digits, Rounding rounding) {
  // Its exponent may be past what a typed number can have.
  const std::string text = to_decimal(value, digits, rounding);
  const std::size_t mark = text.find('e');
  return parse_rational(text.substr(0, mark)) *
         power_of_ten(mark == std::string::npos ? 0 : std::stol(text.substr(mark + 1)));
}

Quantity rounded_up(const Quantity& value, int digits) {
  if (!value.has_value()) return value;
  if (!is_estimate(value)) return rounded_end(value, digits, Rounding::up);
  Estimate estimate = value.estimate();
  estimate.value = rounded_up(estimate.value, digits).exact();
  return estimate;
}

std::string full_text(const Quantity& value) {
  if (!value.has_value()) return "-";
  if (value.kind() == Quantity::Kind::enclosure)
    return is_wide(value, 16) ? ends_text(value, 20) : to_decimal(value);
  if (is_estimate(value)) {
    return fmt::format("{} (an estimate: {} with confidence {})", rounded_text(value),
                       ends_text(value), exact_text(value.estimate().confidence));
  }
  const Rational& exact = value.exact();
  const Rational too_long = power_of_ten(30);
  if (abs(exact.get_num()) >= too_long || exact.get_den() >= too_long) return to_decimal(exact);
  if (exact.get_den() == 1) return exact.get_str();
  return fmt::format("{} = {}", exact.get_str(), rounded_text(value, 20));
}

std::string latex_text(const Quantity& value, int digits) {
  if (!value.has_value()) return "--";
  if (!is_wide(value, digits) && value.decimal(1)) return in_math_mode(rounded_text(value, digits));
  return in_math_mode(to_decimal(value, digits, Rounding::down)) + " to " +
         in_math_mode(to_decimal(value, digits, Rounding::up));
}

}  // namespace overfit
