// Splits text into rows of cells, with the quoting of RFC 4180. It knows nothing of headers.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/cell.hpp"
#include "io/read/source.hpp"

namespace overfit::reading {

/// The separator that stands for any run of spaces and tabs.
inline constexpr char blanks = ' ';

/// Its cells last until the next read from the source.
struct Row {
  /// Unquoted cells are trimmed.
  std::vector<Cell> cells;
  /// The line on which the row starts.
  long line = 0;
  bool has_line_end = true;
  /// What is wrong with its quotes, if anything. A title may have such a flaw, and a row may not.
  std::string_view flaw;
  /// Set by a table that has ids.
  Cell id;

  [[nodiscard]] bool empty() const;
};

/// "# text", "% text", or a Markdown fence. "#1" and "#N/A" may be cells, and are not comments.
[[nodiscard]] bool is_comment(std::string_view line);

class Tokeniser {
 public:
  static constexpr std::size_t max_cells = 10'000'002;

  Tokeniser(Source& source, char separator) : source_(source), separator_(separator) {}

  /// The next row that is neither empty nor a comment. False at the end.
  bool next(Row& row);

  /// The cells of one line, in which quotes mean nothing.
  void split(std::string_view line, std::vector<Cell>& cells) const;

  /// Is told each comment, and each empty row with its number of cells.
  std::function<void(const Line&, std::size_t empty_cells)> on_skip;

  [[nodiscard]] long comments() const { return comments_; }
  [[nodiscard]] long empty_rows() const { return empty_rows_; }

 private:
  void add(std::vector<Cell>& cells, Cell cell) const;
  [[nodiscard]] std::size_t cell_length(std::string_view text) const;
  void skip_padding(std::string_view& text) const;
  void split_quoted(Line line, Row& row);
  bool take_quoted(Line& line);

  Source& source_;
  char separator_;
  /// The cells of a row that has quotes, end to end.
  std::string unquoted_;
  long comments_ = 0;
  long empty_rows_ = 0;
};

}  // namespace overfit::reading
