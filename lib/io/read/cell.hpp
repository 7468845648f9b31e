// What the text of one cell may stand for.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "overfit/exact/note.hpp"

namespace overfit::reading {

struct Cell {
  std::string_view text;
  bool quoted = false;
  /// It stands for a number in memory, so a point in it is a decimal point.
  bool typed = false;
  /// Its format says that it is missing, whatever its text could name.
  bool absent = false;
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
/// An ASCII letter, or a character of another alphabet.
[[nodiscard]] bool starts_with_letter(std::string_view text);

/// Without the spaces, tabs and no-break spaces at its ends.
[[nodiscard]] std::string_view trimmed(std::string_view text);
/// With ASCII letters in lower case.
[[nodiscard]] std::string lowered(std::string_view text);

/// Names that people give to a column of ids, to one of classes, and to a row of totals.
[[nodiscard]] bool names_ids(std::string_view text);
[[nodiscard]] bool names_classes(std::string_view text);
[[nodiscard]] bool names_totals(std::string_view text);

/// Whether a name is written behind an apostrophe: one that a spreadsheet would run, a row's name
/// that would pass for totals, or either of these behind apostrophes of its own.
[[nodiscard]] bool needs_guard(std::string_view name, bool of_row);
/// The name that a cell stands for.
[[nodiscard]] std::string_view unguarded(std::string_view text, bool of_row);

/// A note that starts with a cell's text in quotes, which is its value "text".
[[nodiscard]] Note cell_note(std::string code, std::string_view text, std::string_view pattern,
                             std::vector<Note::Value> values = {});

/// "1 object", "2 objects".
[[nodiscard]] std::string counted(std::size_t count, std::string_view thing);

}  // namespace overfit::reading
