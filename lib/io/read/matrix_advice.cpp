// The way on from a cell that is no 0 or 1.
#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "io/read/matrix_doubts.hpp"

namespace overfit::reading {
namespace {

/// What the first rows hold in one column.
struct ColumnLook {
  std::size_t rows = 0;
  std::size_t words = 0;
  std::size_t numbers = 0;
  std::size_t fractions = 0;
  std::size_t gaps = 0;
  std::set<std::string_view> values;

  ColumnLook(const Table& table, std::size_t column) {
    for (const SampleRow& row : table.sample().subspan(table.has_header() ? 1 : 0)) {
      const std::string& text = row.at(column).text;
      ++rows;
      words += kind_of(text) == CellKind::word ? 1 : 0;
      numbers += kind_of(text) == CellKind::number ? 1 : 0;
      fractions += kind_of(text) == CellKind::fraction ? 1 : 0;
      gaps += kind_of(text) == CellKind::missing ? 1 : 0;
      values.insert(text);
    }
  }
  [[nodiscard]] bool is_foreign() const {
    return rows > 1 ? 2 * (words + numbers) > rows || gaps == rows : words > 0;
  }
  [[nodiscard]] bool repeats() const { return 2 * values.size() <= rows; }
};

/// What the first rows hold in the columns that are read.
struct TableLook {
  std::size_t columns = 0;
  std::size_t measured = 0;
  std::size_t worded = 0;
  /// Whether more than scores are there.
  bool has_others = false;
  std::vector<std::size_t> foreign;
  std::optional<std::size_t> truth;

  TableLook(const Table& table, const Row& row, Names names, const std::vector<bool>& left_out) {
    for (std::size_t column = 0; column < table.width(); ++column) {
      if (left_out[column]) continue;
      if (!truth && hints_classes(names[column])) truth = column;
      if (column >= SampleRow::kept_cells) {
        if (kind_of(row.cells[column].text) == CellKind::word) foreign.push_back(column);
        continue;
      }
      const ColumnLook look(table, column);
      ++columns;
      measured += look.rows > 1 && 2 * (look.numbers + look.fractions) > look.rows ? 1 : 0;
      worded += 2 * look.words > look.rows ? 1 : 0;
      has_others = has_others || look.fractions == 0 || look.numbers > 0;
      if (look.is_foreign()) foreign.push_back(column);
    }
  }
};

/// The value of `long` for a table that names its systems in a column.
std::optional<std::string> record_columns(const Table& table, Names names) {
  const std::size_t seen = std::min(table.width(), SampleRow::kept_cells);
  std::optional<std::size_t> item;
  std::optional<std::size_t> system;
  std::optional<std::size_t> value;
  for (std::size_t column = 0; column < seen; ++column) {
    const ColumnLook look(table, column);
    const bool only_words = table.width() == 3 && look.words == look.rows && look.repeats() &&
                            column > 0 && !hints_classes(names[column]);
    if (!system && (hints_systems(names[column]) || only_words) && look.values.size() < look.rows) {
      system = column;
    } else if (hints_ids(names[column]) || look.is_foreign()) {
      if (!item || names[*item].empty() || (hints_ids(names[column]) && !hints_ids(names[*item])))
        item = column;
    } else if (2 * look.fractions <= look.rows &&
               (!value || sense_of(names[*value]) == Sense::unknown)) {
      value = column;
    }
  }
  if (!item || !system || !value) return std::nullopt;
  return column_word(names, *item) + ',' + column_word(names, *system) + ',' +
         column_word(names, *value);
}

}  // namespace

Note as_data_set(const Note& cause) {
  return Note("data_for_matrix", "{cause}: this looks like a data set, and not an error matrix",
              {{"cause", cause}})
      .advise("`family=stump`, or another kind, builds classifiers from it");
}

Note explained_cell(const Table& table, const Row& row, std::size_t column, Names names,
                    const std::vector<bool>& left_out, const MatrixReadOptions& options) {
  const std::string_view text = row.cells[column].text;
  Note complaint = bit_complaint(text);
  const bool is_first = !table.has_header() && row.line == table.sample().front().line;
  if (names_totals(row.cells.front().text) && !is_first)
    return complaint.advise("remove the row of totals");
  if (const auto records = record_columns(table, names)) {
    return complaint.advise("if each row is one answer, give `long={list}`", {{"list", *records}});
  }
  const TableLook look(table, row, names, left_out);
  const std::vector<std::size_t>& foreign = look.foreign;
  if (look.truth && look.worded == look.columns) {
    return complaint.advise("if the columns hold classes, give `predictions={truth}`",
                            {{"truth", column_word(names, *look.truth)}});
  }
  const bool ends_in_class =
      !foreign.empty() && foreign.back() + 1 == table.width() && hints_classes(names.back());
  const bool measures = look.measured > 0 && 2 * (look.measured + look.worded) >= look.columns &&
                        (look.has_others || look.truth);
  if ((measures || ends_in_class) && look.columns > 1 && !options.transpose) {
    complaint = as_data_set(cell_note("not_a_bit", text, "is not 0 or 1"));
    if (3 * (look.measured + look.worded) > 2 * look.columns) return complaint;
  }
  const bool is_foreign = std::ranges::count(foreign, column) > 0;
  if (is_first && !table.layout().header && !is_foreign)
    return complaint.advise("if this line is a header, give `header=yes`");
  if (column == 0 && table.width() > 1 && !table.layout().ids &&
      kind_of(text) != CellKind::missing && foreign.size() <= 1) {
    return complaint.advise("if this column holds ids, give `ids=yes`");
  }
  if (!is_foreign ||
      foreign.size() >= static_cast<std::size_t>(std::ranges::count(left_out, false)))
    return complaint;
  return complaint.advise("`drop={list}` leaves out the columns that hold something else",
                          {{"list", drop_list(options.drop, names, foreign)}});
}

}  // namespace overfit::reading
