// A matrix as a table: which row is a header, which column holds ids, and then the cells.
#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "io/read/error_grid.hpp"
#include "io/read/header_rows.hpp"
#include "io/read/matrix_doubts.hpp"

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

bool cells_differ(std::span<const Cell> cells) {
  return cells.size() == 1 ||
         (cells.size() == 2 && kind_of(cells[0].text) != kind_of(cells[1].text));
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
  if (named_corner && kinds.bits() == cells.size() && cells_differ(cells) && !body.empty() &&
      table.layout().ids != true)
    return true;
  return numbers_are_names(table, cells, kinds, named_corner);
}

/// Names may be 0.0 and 1.0, or False and True. They then stand in that order, or are spelled
/// unlike the cells below, or stand beside a corner that is unlike the ids.
void doubt_first_row(const Table& table, bool ids) {
  const auto body = table.sample().subspan(1);
  const auto cells = std::span(table.first().cells).subspan(ids ? 1 : 0);
  const auto style = [](std::string_view text) {
    return text.size() == 1 ? 0 : 1 + int{starts_with_letter(text)};
  };
  const auto alike = [&](const SampleRow& row) {
    return style(row.at(ids ? 1 : 0).text) == style(cells[0].text);
  };
  const auto has_digit = [](const SampleRow& row) {
    return std::ranges::any_of(row.at(0).text, is_digit);
  };
  if (body.empty()) return;
  const bool odd_corner = ids && body.size() > 1 && !has_digit(table.sample().front()) &&
                          std::ranges::all_of(body, has_digit);
  const bool in_order = cells.size() == 2 && cells[0].text.size() > 1 &&
                        kind_of(cells[0].text) == CellKind::zero &&
                        (!ids || !has_digit(table.sample().front()));
  if (!odd_corner && !(cells_differ(cells) && (in_order || std::ranges::none_of(body, alike))))
    return;
  table.input().doubt(cell_note("unsure_header", table.first().cells.front().text,
                                "starts line {line}, which was read as a row",
                                {{"line", table.first().line}})
                          .advise("if it holds names, give `header=yes`"));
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

}  // namespace

ErrorGrid grid_from_table(Table& table, const MatrixReadOptions& options) {
  if (holds_bit_strings(table)) return grid_from_bit_strings(table, options);
  Input& input = table.input();
  const TableLayout& layout = table.layout();
  const bool header = layout.header ? *layout.header : has_matrix_header(table);
  const bool ids = layout.ids ? *layout.ids : has_matrix_ids(table, header);
  const std::size_t first = ids ? 1 : 0;
  if (!header && !layout.header && table.width() > first) doubt_first_row(table, ids);
  const auto more = header && layout.separator ? long_header(table.sample(), ids) : std::nullopt;
  if (more && more->is_sure) input.fail(more->line, more->note);
  if (more) input.doubt(more->note);
  std::vector<std::string> names = table.begin(header, ids);
  const bool named = !names.empty();
  names.resize(table.width());

  ErrorGrid grid(input, options, table.width() - first, !options.transpose);
  const std::vector<bool> left_out = grid.choose(names);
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
    for (std::size_t column = first; column < table.width(); ++column) {
      if (grid.set(column - first, kind_of(row->cells[column].text))) continue;
      if (more && more->line == row->line)
        input.fail(
            {"long_header", "{cause}, and holds more than 0 and 1", {{"cause", more->note}}});
      table.fail_cell(*row, column, explained_cell(table, *row, column, names, left_out, options));
    }
    grid.end_row();
  }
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
