// What the text of one cell may stand for.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "overfit/exact/error.hpp"

namespace overfit::reading {

struct Cell {
  std::string_view text;
  bool quoted = false;
  /// It stands for a number in memory, so a point in it is a decimal point.
  bool typed = false;
  /// Its format says that it is missing, whatever its text could name.
  bool absent = false;
  /// Its format declares it as a value, so "NA" and "?" are classes.
  bool declared = false;
};

enum class CellKind : unsigned char {
  zero,      ///< 0, 0.0, 0,0, 0e+00, false, no
  one,       ///< Likewise.
  fraction,  ///< A decimal strictly between 0 and 1.
  number,    ///< Any other decimal.
  missing,   ///< Empty, NA, NaN, null and the like.
  word,
};

[[nodiscard]] CellKind kind_of_longer(std::string_view text);

/// Decided on the digits, so 0.99999999999999999999 is a fraction.
[[nodiscard]] inline CellKind kind_of(std::string_view text) {
  if (text == "0") return CellKind::zero;
  return text == "1" ? CellKind::one : kind_of_longer(text);
}

[[nodiscard]] constexpr bool is_bit(CellKind kind) { return kind <= CellKind::one; }
[[nodiscard]] constexpr bool is_value(CellKind kind) { return kind <= CellKind::number; }
[[nodiscard]] constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
[[nodiscard]] bool is_digits(std::string_view text);
/// Nothing unless the text is digits. A number that overflows gives the largest.
[[nodiscard]] std::optional<std::size_t> whole_number(std::string_view text);
/// In any letter case. The words are in lower case.
[[nodiscard]] bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words);
/// An ASCII letter, or a character of another alphabet.
[[nodiscard]] bool starts_with_letter(std::string_view text);

/// Without the spaces, tabs and no-break spaces at its ends.
[[nodiscard]] std::string_view trimmed(std::string_view text);
/// With ASCII letters in lower case.
[[nodiscard]] std::string lowered(std::string_view text);
/// In Unicode's composed form, so that one word has one spelling.
[[nodiscard]] std::string composed(std::string_view text);

/// Fewer spellings than for a number: "none" and "-" are classes.
[[nodiscard]] bool is_missing_label(Cell cell);
/// Trimmed and composed, with a whole number in its plain spelling: "+1" and "1.0" give "1".
[[nodiscard]] std::string plain_label(std::string_view text);
/// The same for a true class and a prediction of it: also "True" and "1".
[[nodiscard]] std::string class_key(std::string_view text);
/// The same for names that differ only as slips do: in letter case, in quotes, in a full stop at
/// the end, in the marks between words, or in the zeros before a number.
[[nodiscard]] std::string likeness(std::string_view text);

/// A note that starts with a cell's text in quotes, which is its value "text".
[[nodiscard]] Note cell_note(std::string code, std::string_view text, std::string_view pattern,
                             std::vector<Note::Value> values = {});

/// "1 object", "2 objects".
[[nodiscard]] std::string counted(std::size_t count, std::string_view thing);

}  // namespace overfit::reading
