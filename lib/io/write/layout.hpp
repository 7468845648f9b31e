// What text, LaTeX and HTML share in setting a table: its cells as markup, its parts and its
// legend.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "io/write/document.hpp"

namespace overfit {

/// What the numbers of a table or a figure need said of them.
class Marks {
 public:
  /// `label` is markup, and names the values of which this is one.
  void include(const Datum& datum, const std::string& label);

  [[nodiscard]] bool has_enclosures() const { return has_enclosures_; }
  /// Such as "0.999, or 0.998 for splitting". Empty if there is no estimate.
  [[nodiscard]] std::string confidence() const;
  /// A sentence for each mark that occurs.
  [[nodiscard]] std::vector<std::string> legend() const;

 private:
  bool has_vacuous_ = false;
  bool has_violated_ = false;
  bool has_enclosures_ = false;
  /// The least, by label.
  std::map<std::string, Rational> confidence_;
};

/// Rounded to four digits and marked.
[[nodiscard]] std::string cell_markup(const Datum& datum);
[[nodiscard]] std::string label_of(const Heading& heading);

struct Layout {
  struct Column {
    std::function<Datum(std::size_t row)> at;
    std::string label;
    std::size_t width = 0;  ///< In characters of plain text.
    bool has_values = false;
    bool holds_words = false;
  };
  using Part = std::vector<Column>;

  /// Side by side they would be too wide. There is none if the table is empty.
  std::vector<Part> parts;
  /// The display's own, and then that of the marks.
  std::vector<std::string> legend;
};

[[nodiscard]] Layout layout_of(const Display& display, unsigned form, std::size_t most_width);

/// With two characters between columns.
[[nodiscard]] std::size_t width_of(const Layout::Part& part);
[[nodiscard]] std::size_t width_of(const std::string& plain);

/// Those that are not empty, with blanks between them.
[[nodiscard]] std::string in_a_row(const std::vector<std::string>& sentences);

}  // namespace overfit
