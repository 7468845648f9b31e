// The cells of a matrix in a table.
#include <algorithm>
#include <optional>
#include <utility>

#include "io/read/error_grid.hpp"
#include "io/read/header_rows.hpp"
#include "io/read/matrix_doubts.hpp"
#include "io/read/matrix_layout.hpp"

namespace overfit::reading {
namespace {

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
  if (width == 0) table.fail_cell(*row, table.width() - 1, {"no_digits", "the row has no digits"});
  ErrorGrid grid(input, options, width, !options.transpose);
  grid.column_names.resize(width);
  grid.choose(grid.column_names);
  if (options.transpose) grid.column_names.clear();
  for (; row != nullptr; row = table.next()) {
    if (!grid.takes_row(ids ? std::optional(table.id()) : std::nullopt)) continue;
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
  if (!hints_systems(corner)) return;
  input.doubt(cell_note("classifier_rows", corner, "heads the rows, which were read as objects")
                  .advise("if they are the classifiers, give `transpose`"));
}

/// Without ids, a row of empty cells may be a spacer, or a row in which all is missing.
void take_gap(const Table& table, bool is_inside, ErrorGrid& grid,
              const MatrixReadOptions& options) {
  const Table::Gap gap = table.gap();
  if (gap.rows == 0 || table.has_ids() || options.missing == Missing::drop) return;
  const bool counts = options.missing == Missing::error;
  // A blank line is a gap only to a table of one column.
  const bool is_row = counts && is_inside && table.width() > 1;
  for (long row = 0; is_row && row < gap.rows; ++row) {
    if (!grid.takes_row({})) continue;
    for (std::size_t column = 0; column < grid.width(); ++column)
      static_cast<void>(grid.set(column, CellKind::missing));
    grid.end_row();
  }
  if (table.input().doubts("empty_row") || (!counts && (!is_inside || table.width() == 1))) return;
  const Note note(
      "empty_row", "line {line} has only empty cells, and was {fate}",
      {{"line", gap.line}, {"fate", is_row ? "counted as wrong throughout" : "skipped"}});
  if (is_row) return table.input().doubt(note.advise("remove it if it is no row"));
  table.input().doubt(note.advise(counts ? "if it is a row, write NA in it"
                                         : "if it is a row, `missing=error` counts it"));
}

/// The first cell of the row that the grid does not take.
std::optional<std::size_t> refused_cell(const Row& row, ErrorGrid& grid) {
  const std::size_t first = row.cells.size() - grid.width();
  for (std::size_t column = first; column < row.cells.size(); ++column) {
    if (!grid.set(column - first, kind_of(row.cells[column].text))) return column;
  }
  return std::nullopt;
}

void take_rows(Table& table, ErrorGrid& grid, Names names, const std::vector<bool>& left_out,
               const std::optional<LongHeader>& more, const MatrixReadOptions& options) {
  Input& input = table.input();
  const auto id = [&] {
    return table.has_ids() ? std::optional(unguarded(table.id(), true)) : std::nullopt;
  };
  while (true) {
    if (table.next_bits(grid.row())) {
      if (grid.takes_row(id())) grid.end_row();
      continue;
    }
    const Row* row = table.next();
    take_gap(table, row != nullptr, grid, options);
    if (row == nullptr) break;
    refuse_cut_row(input, *row);
    if (!grid.takes_row(id())) continue;
    const auto column = refused_cell(*row, grid);
    if (column && more && more->line == row->line)
      input.fail({"long_header", "{cause}, and holds more than 0 and 1", {{"cause", more->note}}});
    if (column)
      table.fail_cell(*row, *column,
                      explained_cell(table, *row, *column, names, left_out, options));
    grid.end_row();
  }
}

}  // namespace

ErrorGrid grid_from_table(Table& table, const MatrixReadOptions& options) {
  if (holds_bit_strings(table)) return grid_from_bit_strings(table, options);
  Input& input = table.input();
  const TableLayout& layout = table.layout();
  const bool header = layout.header ? *layout.header : has_matrix_header(table);
  const bool ids = layout.ids ? *layout.ids : has_matrix_ids(table, header);
  const std::size_t first = ids ? 1 : 0;
  if (!header && !layout.header && table.width() > first) doubt_first_row(table, ids);
  const auto more = header ? check_long_header(table, ids) : std::nullopt;
  std::vector<std::string> names = table.begin(header, ids);
  const bool named = !names.empty();
  names.resize(table.width());

  ErrorGrid grid(input, options, table.width() - first, !options.transpose);
  const std::vector<bool> left_out = grid.choose(names);
  take_rows(table, grid, names, left_out, more, options);
  if (ids) doubt_measured_ids(table, options);
  doubt_column_names(table, names, left_out, options);
  doubt_column_values(table, names, grid, options);
  if (!options.transpose) doubt_classifier_rows(input, table.id_heading());
  if (named || !options.transpose) {
    names.erase(names.begin(), names.begin() + static_cast<long>(first));
    grid.column_names = std::move(names);
  }
  return grid;
}

}  // namespace overfit::reading
