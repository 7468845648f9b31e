// Exact numbers from cells that may have a decimal comma, thousands in groups, or the noise of
// floats.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "overfit/exact/error.hpp"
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

/// Whether the long decimals of some column are short ones that have been through binary floats, as
/// 4.7000000000000002 and 4.6999998 have. Any one may be so by chance, so most of them must.
class FloatNoise {
 public:
  explicit FloatNoise(std::size_t columns) : columns_(columns) {}

  void observe(std::size_t column, std::string_view text, const Rational& value);
  /// A note with the digits that would undo the noise.
  [[nodiscard]] std::optional<Note> note() const;

 private:
  struct Tally {
    std::string example;
    std::size_t long_ones = 0;
    std::size_t singles = 0;
    std::size_t doubles = 0;
  };
  std::vector<Tally> columns_;
};

}  // namespace overfit::reading
