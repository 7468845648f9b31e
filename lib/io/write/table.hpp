// One table, written as aligned text, CSV or LaTeX.
#pragma once

#include <cstddef>
#include <functional>
#include <ostream>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "overfit/exact/quantity.hpp"
#include "overfit/io/format.hpp"

namespace overfit {

struct Heading {
  std::string key;    ///< In CSV. The same as in JSON.
  std::string text;   ///< In text; the key if empty.
  std::string latex;  ///< In LaTeX, as it stands; the escaped text if empty.
  /// CSV has the columns for this kind even if no value turns out to be of it.
  Quantity::Kind kind = Quantity::Kind::absent;
  /// And those for a fraction too.
  bool may_be_exact = false;

  [[nodiscard]] const std::string& label() const { return text.empty() ? key : text; }
};

/// A number that is exact by its nature, such as eps: text and LaTeX do not round it.
struct Unrounded {
  Rational value;
};

/// A bound on a probability. Text and LaTeX put a star on one above 1.
struct ProbabilityBound {
  Quantity value;
};

/// A bound, or its ratio, on the wrong side of the truth. Text and LaTeX mark it.
struct WrongSide {
  Quantity value;
};

/// A string is a name or a word, and is escaped.
using Cell = std::variant<std::string, long, Quantity, Unrounded, ProbabilityBound, WrongSide>;

[[nodiscard]] inline Cell marked_if(bool is_violated, const Quantity& value) {
  return is_violated ? Cell(WrongSide{value}) : Cell(value);
}

struct Table {
  std::vector<Heading> headings;
  std::vector<std::vector<Cell>> rows;
};

/// A table whose rows are made as they are written, perhaps more than once.
struct LongTable {
  std::vector<Heading> headings;
  std::size_t size = 0;
  std::function<std::vector<Cell>(std::size_t)> row;
};

/// Absent for a string or an integer.
[[nodiscard]] Quantity quantity_in(const Cell& cell);

// What the mark of a WrongSide means, for a caption in LaTeX and as a line of text. Each is empty
// if the table has none.
[[nodiscard]] std::string dagger_sentence(const Table& table);
[[nodiscard]] std::string wrong_side_line(const Table& table);

/// Whether a bound on a probability is certainly above 1.
[[nodiscard]] bool is_vacuous(const Quantity& bound);

/// In CSV a column KEY of quantities holds 20-digit decimals, and more columns follow the last one:
/// KEY_exact if it has fractions, KEY_lower and KEY_upper if it has enclosures or estimates, and
/// KEY_confidence if it has estimates.
void write_table(std::ostream& out, const LongTable& table, Format format);
void write_table(std::ostream& out, const Table& table, Format format);

/// A LaTeX table. The caption is LaTeX too.
template <typename AnyTable>
void write_captioned(std::ostream& out, const AnyTable& table, std::string_view caption) {
  out << "\\begin{table}\n\\centering\n";
  write_table(out, table, Format::latex);
  out << "\\caption{" << caption << "}\n\\end{table}\n";
}

/// Throws the InputError for a form that `what` does not have.
[[noreturn]] void refuse_format(Format format, std::string_view what);

}  // namespace overfit
