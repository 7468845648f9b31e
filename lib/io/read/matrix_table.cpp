// A matrix as a table: which row is a header, which column holds ids, and then the cells.
#include <algorithm>
#include <array>

#include "io/read/error_grid.hpp"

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
bool is_narrow_pandas_header(const Table& table, bool after_corner) {
  const auto body = table.sample().subspan(1);
  if (body.empty()) return false;
  const std::string_view corner = table.first().cells.front().text;
  if (after_corner && corner.empty()) return table.layout().ids == true || first_cells_differ(body);
  if (after_corner && names_ids(corner)) return true;
  const std::string& below = body.front().at(table.width() - 1).text;
  if (below.size() > 1 && is_bit(kind_of(below))) return true;  // True or 1.0, unlike the row.
  if (table.layout().separator == blanks) return false;
  table.fail_unsure_header(table.width() - (after_corner ? 1 : 0) == 1 ? "0" : "0,1",
                           "is a row of the matrix, or the header that pandas writes");
}

/// For a first row that is not all words. Names differ, so few of them can be 0 or 1.
bool numbers_are_names(const Table& table, std::span<const Cell> cells, const KindCounts& kinds,
                       bool named_corner) {
  if (cells_count_from(cells, 1) && cells.size() > (named_corner ? 1 : 2)) return true;
  if (kinds.bits() > 0) return kinds.bits() <= 2 && kinds.others() > 2;
  if (kinds.others() > 1 || (named_corner && kinds.others() + kinds.of(CellKind::fraction) > 0)) {
    return true;
  }
  if (kinds.of(CellKind::fraction) > 1) {
    table.fail_unsure_header(cells.front().text, "is a name, or a cell that is not 0 or 1");
  }
  return false;
}

/// A row with a slip in it is no header: it is then refused at that cell.
bool has_matrix_header(const Table& table) {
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

bool has_matrix_ids(const Table& table, bool header) {
  if (table.width() == 1) return false;
  const std::string_view heading = header ? table.first().cells.front().text : "a";
  return heading.empty() || first_cells_are_ids(table.sample().subspan(header ? 1 : 0), heading);
}

bool is_bit_string(std::string_view text) {
  return text.size() > 1 && text.find_first_not_of("01") == std::string_view::npos;
}

/// Most rows are one string of digits, such as 0110, perhaps after an id.
bool holds_bit_strings(const Table& table) {
  const std::size_t last = table.width() - 1;
  const auto strings = std::ranges::count_if(
      table.sample(), [&](const SampleRow& row) { return is_bit_string(row.at(last).text); });
  const auto digits = std::ranges::count_if(
      table.sample(), [&](const SampleRow& row) { return row.at(last).text.size() == 1; });
  if (!table.layout().separator || last > 1 || strings <= digits) return false;
  const auto body = table.sample().subspan(1);
  return last == 0 || table.layout().ids.value_or(first_cells_are_ids(body, "id"));
}

ErrorGrid grid_from_bit_strings(Table& table, const MatrixReadOptions& options) {
  const std::string_view start = table.first().cells.back().text;
  const bool wordy = 2 * std::ranges::count_if(start, is_digit) < std::ssize(start);
  const bool ids = table.layout().ids.value_or(table.width() == 2);
  table.begin(table.layout().header.value_or(wordy), ids);
  Input& input = table.input();
  input.phrases.emplace_back("rows of bits");
  const Row* row = table.next();
  if (row == nullptr) input.fail({"no_rows", "has a header and no rows"});
  const std::size_t width = row->cells.back().text.size();
  const long first_line = row->line;
  if (width == 0) table.fail_cell(table.width() - 1, {"no_digits", "the row has no digits"});
  ErrorGrid grid(input, options, width, !options.transpose);
  for (; row != nullptr; row = table.next()) {
    const std::string_view digits = row->cells.back().text;
    if (digits.size() != width) {
      input.fail(row->line,
                 cell_note("ragged_row", digits, "has {digits}, and line {first} has {width}",
                           {{"digits", counted(digits.size(), "digit")},
                            {"first", first_line},
                            {"width", width}}));
    }
    for (std::size_t column = 0; column < width; ++column) {
      const std::string_view digit = digits.substr(column, 1);
      if (!grid.set(column, kind_of(digit))) {
        input.fail(row->line, column + 1, bit_complaint(digit));
      }
    }
    if (ids) grid.row_names.push_back(input.keep(row->cells.front().text));
    grid.end_row();
  }

  return grid;
}

void refuse_cut_row(const Input& input, const Row& row) {
  if (row.has_line_end || !row.cells.back().text.empty()) return;
  input.fail(row.line,
             {"cut_row", "the file ends in an empty cell; was it cut off? If not, end the line"});
}

void doubt_classifier_rows(Input& input, std::string_view corner) {
  const std::string name = lowered(corner);
  if (name != "model" && name != "system" && name != "classifier" && name != "algorithm") return;
  input.doubt(cell_note("classifier_rows", corner, "heads the rows, which were read as objects")
                  .advise("if they are the classifiers, give `transpose`"));
}

void doubt_other_columns(Input& input, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (name.size() < 3 || is_digit(name.back())) continue;
    if (names_classes(name)) {
      input.doubt(cell_note("class_column", name, "was read as a classifier")
                      .advise("if it holds the true classes, name it with `predictions`"));
    } else if (lowered(name) == "total" || lowered(name) == "sum") {
      input.doubt(cell_note("sum_column", name,
                            "was read like any other column; remove it if it is a sum"));
    }
  }
}

}  // namespace

ErrorGrid grid_from_table(Table& table, const MatrixReadOptions& options) {
  if (holds_bit_strings(table)) return grid_from_bit_strings(table, options);
  Input& input = table.input();
  const TableLayout& layout = table.layout();
  const bool header = layout.header ? *layout.header : has_matrix_header(table);
  const bool ids = layout.ids ? *layout.ids : has_matrix_ids(table, header);
  std::vector<std::string> names = table.begin(header, ids);
  const std::size_t first = ids ? 1 : 0;
  if (ids && !names.empty()) names.erase(names.begin());

  ErrorGrid grid(input, options, table.width() - first, !options.transpose);
  grid.column_names = std::move(names);
  for (;; grid.end_row()) {
    if (!table.next_bits(grid.row())) {
      const Row* row = table.next();
      if (row == nullptr) break;
      refuse_cut_row(input, *row);
      for (std::size_t column = first; column < table.width(); ++column) {
        const std::string_view text = row->cells[column].text;
        if (!grid.set(column - first, kind_of(text))) table.fail_cell(column, bit_complaint(text));
      }
    }
    if (table.has_ids()) grid.row_names.push_back(input.keep(unguarded(table.id(), true)));
  }
  doubt_other_columns(input, grid.column_names);
  if (!options.transpose) doubt_classifier_rows(input, table.id_heading());
  return grid;
}

}  // namespace overfit::reading
