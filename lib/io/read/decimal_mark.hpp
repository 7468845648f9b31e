// Exact numbers from cells that may have a decimal comma, and thousands in groups.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "overfit/exact/numbers.hpp"

namespace overfit::reading {

/// One file has one decimal mark. Show it all the numbers with `observe`, and then `read` them.
class DecimalMark {
 public:
  static constexpr long max_exponent = 1000;

  /// Semicolons come from places where 1.234 may be above a thousand.
  DecimalMark(std::optional<char> given, char separator);

  void observe(std::string_view text);

  /// Throws InputError, without a place, for what is no number or could be two; and LimitError.
  [[nodiscard]] Rational read(std::string_view text) const;

  [[nodiscard]] bool is_comma() const { return mark_ == ','; }

 private:
  std::optional<char> mark_;
  /// The number that showed the mark.
  std::string witness_;
  bool groups_ = false;
  bool point_is_unsure_;
};

}  // namespace overfit::reading
