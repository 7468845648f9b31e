// A matrix as a text table: which row is a header, which column holds ids, and then the cells.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "exact/quote.hpp"
#include "io/read/error_grid.hpp"
#include "io/read/text_table.hpp"

namespace overfit::reading {
namespace {

/// How many cells there are of each kind.
class KindCounts {
 public:
  void add(CellKind kind) { ++counts_[static_cast<std::size_t>(kind)]; }
  [[nodiscard]] std::size_t of(CellKind kind) const {
    return counts_[static_cast<std::size_t>(kind)];
  }
  [[nodiscard]] std::size_t bits() const { return of(CellKind::zero) + of(CellKind::one); }
  [[nodiscard]] std::size_t others() const { return of(CellKind::number) + of(CellKind::word); }

 private:
  std::array<std::size_t, 6> counts_{};
};

/// Ids differ from each other, and are too many to be slips in a column of 0 and 1.
bool first_cells_are_ids(std::span<const SampleRow> rows, std::string_view heading) {
  KindCounts kinds;
  for (const SampleRow& row : rows) kinds.add(kind_of(row.at(0).text));
  if (kinds.others() == 0) return false;
  if (names_ids(heading) && kinds.of(CellKind::zero) <= 1) return true;
  if (!first_cells_differ(rows) || kinds.of(CellKind::fraction) > 0) return false;
  if (kinds.bits() == 0) return kinds.of(CellKind::word) > 0 || kinds.others() > 1;
  return kinds.others() > (first_cells_count(rows) ? 1 : 2);
}

bool cells_count_from(std::span<const Cell> cells, long next) {
  return std::ranges::all_of(cells, [&](Cell cell) { return cell.text == std::to_string(next++); });
}

/// Such as "q9" and "q10".
bool numbered_alike(std::string a, std::string b) {
  return std::erase_if(a, is_digit) > 0 && std::erase_if(b, is_digit) > 0 && a == b;
}

/// The first row is "0" or "0,1", which is also how pandas names one or two columns.
bool is_narrow_pandas_header(const TextTable& table, bool after_corner) {
  const auto body = table.sample().subspan(1);
  if (body.empty()) return false;
  const std::string_view corner = table.first().cells.front().text;
  if (after_corner && corner.empty()) return table.layout().ids == true || first_cells_differ(body);
  if (after_corner && names_ids(corner)) return true;
  const std::string& below = body.front().at(table.width() - 1).text;
  if (below.size() > 1 && is_bit(kind_of(below))) return true;  // True or 1.0, unlike the row.
  if (table.separator() == blanks) return false;
  table.fail_unsure_header(
      fmt::format("'{}' is a row of the matrix, or the header that pandas writes",
                  table.width() - (after_corner ? 1 : 0) == 1 ? "0" : "0,1"));
}

/// For a first row that is not all words. Names differ, so few of them can be 0 or 1.
bool numbers_are_names(const TextTable& table, std::span<const Cell> cells, const KindCounts& kinds,
                       bool named_corner) {
  if (cells_count_from(cells, 1) && cells.size() > (named_corner ? 1 : 2)) return true;
  if (kinds.bits() > 0) return kinds.bits() <= 2 && kinds.others() > 2;
  if (kinds.others() > 1 || (named_corner && kinds.others() + kinds.of(CellKind::fraction) > 0)) {
    return true;
  }
  if (kinds.of(CellKind::fraction) > 1) {
    table.fail_unsure_header(quote(cells.front().text) +
                             " is a name, or a cell that is not 0 or 1");
  }
  return false;
}

/// A row with a slip in it is no header: it is then refused at that cell.
bool has_matrix_header(const TextTable& table) {
  const auto body = table.sample().subspan(1);
  std::span<const Cell> cells = table.first().cells;
  const std::string corner(cells.front().text);
  const bool after_corner =
      table.width() > 1 &&
      table.layout().ids.value_or(corner.empty() || first_cells_are_ids(body, corner));
  if (after_corner) {
    if (!body.empty() && numbered_alike(corner, body.front().at(0).text)) return false;
    cells = cells.subspan(1);
  }
  const bool bare_body = !body.empty() && !body.front().at(after_corner ? 1 : 0).quoted;
  KindCounts kinds;
  for (const Cell cell : cells) {
    kinds.add(cell.quoted && bare_body ? CellKind::word : kind_of(cell.text));
  }
  if (kinds.bits() == 0 && kinds.of(CellKind::word) > 0) {
    // Alone, a word such as "1o" is likelier a slip than a name.
    return cells.size() > 1 || cells[0].quoted || !is_digit(cells[0].text[0]) || corner.empty();
  }
  if (cells_count_from(cells, 0)) {
    return cells.size() > 2 || is_narrow_pandas_header(table, after_corner);
  }
  const bool named_corner = after_corner && (corner.empty() || names_ids(corner));
  return numbers_are_names(table, cells, kinds, named_corner);
}

bool has_matrix_ids(const TextTable& table, bool header) {
  if (table.width() == 1) return false;
  const std::string_view heading = header ? table.first().cells.front().text : "a";
  return heading.empty() || first_cells_are_ids(table.sample().subspan(header ? 1 : 0), heading);
}

bool is_bit_string(std::string_view text) {
  return text.size() > 1 && text.find_first_not_of("01") == std::string_view::npos;
}

/// Most rows are one string of digits, such as 0110, perhaps after an id.
bool holds_bit_strings(const TextTable& table) {
  const std::size_t last = table.width() - 1;
  const auto strings = std::ranges::count_if(
      table.sample(), [&](const SampleRow& row) { return is_bit_string(row.at(last).text); });
  const auto digits = std::ranges::count_if(
      table.sample(), [&](const SampleRow& row) { return row.at(last).text.size() == 1; });
  if (last > 1 || strings <= digits) return false;
  const auto body = table.sample().subspan(1);
  return last == 0 || table.layout().ids.value_or(first_cells_are_ids(body, "id"));
}

ErrorGrid grid_from_bit_strings(TextTable& table, const MatrixReadOptions& options) {
  const std::string_view start = table.first().cells.back().text;
  const bool wordy = 2 * std::ranges::count_if(start, is_digit) < std::ssize(start);
  const bool ids = table.layout().ids.value_or(table.width() == 2);
  table.begin(table.layout().header.value_or(wordy), ids);
  Source& source = table.source();
  const Row* row = table.next();
  if (row == nullptr) source.fail("has a header and no rows");
  const std::size_t width = row->cells.back().text.size();
  const long first_line = row->line;
  if (width == 0) table.fail_cell(table.width() - 1, "the row has no digits");
  ErrorGrid grid(source, options, width, !options.transpose);
  for (; row != nullptr; row = table.next()) {
    const std::string_view digits = row->cells.back().text;
    if (digits.size() != width) {
      source.fail(row->line, fmt::format("{} has {}, and line {} has {}", quote(digits),
                                         counted(digits.size(), "digit"), first_line, width));
    }
    for (std::size_t column = 0; column < width; ++column) {
      const std::string_view digit = digits.substr(column, 1);
      if (!grid.set(column, kind_of(digit))) {
        source.fail(row->line, column + 1, bit_complaint(digit));
      }
    }
    if (ids) grid.row_names.push_back(source.keep(row->cells.front().text));
    grid.end_row();
  }
  grid.phrases = table.description();
  grid.phrases.insert(grid.phrases.begin(), "rows of bits");
  return grid;
}

void refuse_cut_row(const Source& source, const Row& row) {
  if (row.has_line_end || !row.cells.back().text.empty()) return;
  source.fail(row.line, "the file ends in an empty cell; was it cut off? If not, end the line");
}

void warn_of_classifier_rows(ErrorGrid& grid, std::string_view corner) {
  const std::string name = lowered(corner);
  if (name != "model" && name != "system" && name != "classifier" && name != "algorithm") return;
  grid.warnings.push_back(
      fmt::format("each {} was read as an object; if they are the classifiers, give --transpose",
                  quote(corner)));
}

void warn_of_other_columns(ErrorGrid& grid) {
  for (const std::string& name : grid.column_names) {
    if (name.size() < 3 || is_digit(name.back())) continue;
    if (names_classes(name)) {
      grid.warnings.push_back(
          fmt::format("{} was read as a classifier; if it holds the true "
                      "classes, name it with --predictions",
                      quote(name)));
    } else if (lowered(name) == "total" || lowered(name) == "sum") {
      grid.warnings.push_back(quote(name) +
                              " was read like any other column; remove it if it is a sum");
    }
  }
}

}  // namespace

ErrorGrid grid_from_table(Source& source, const MatrixReadOptions& options) {
  TextTable table(source, options.layout);
  if (holds_bit_strings(table)) return grid_from_bit_strings(table, options);
  const TableLayout& layout = table.layout();
  const bool header = layout.header ? *layout.header : has_matrix_header(table);
  const bool ids = layout.ids ? *layout.ids : has_matrix_ids(table, header);
  std::vector<std::string> names = table.begin(header, ids);
  const std::size_t first = ids ? 1 : 0;
  const std::string corner = ids && !names.empty() ? names.front() : "";
  if (ids && !names.empty()) names.erase(names.begin());

  ErrorGrid grid(source, options, table.width() - first, !options.transpose);
  grid.column_names = std::move(names);
  for (std::string_view id;; grid.end_row()) {
    if (!table.next_bits(grid.row(), id)) {
      const Row* row = table.next();
      if (row == nullptr) break;
      id = row->cells.front().text;
      refuse_cut_row(source, *row);
      for (std::size_t column = first; column < table.width(); ++column) {
        const std::string_view text = row->cells[column].text;
        if (!grid.set(column - first, kind_of(text))) table.fail_cell(column, bit_complaint(text));
      }
    }
    if (ids) grid.row_names.push_back(source.keep(unguarded(id, true)));
  }
  grid.phrases = table.description();
  warn_of_other_columns(grid);
  if (!options.transpose) warn_of_classifier_rows(grid, corner);
  return grid;
}

}  // namespace overfit::reading
