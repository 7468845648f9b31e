#include "io/read/matrix_doubts.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <string>

#include "exact/quote.hpp"
#include "io/read/labels.hpp"

namespace overfit::reading {
namespace {

/// "y" is also what follows "x".
bool is_truth_name(const std::string& name, Names names) {
  return hints_classes(name) &&
         (name.size() > 1 || std::ranges::none_of(names, [&](const std::string& other) {
            return other.size() == 1 && (other[0] == name[0] - 1 || other[0] == name[0] + 1);
          }));
}

/// Of a column of the grid, in a few words; empty if there is none.
std::string_view pattern_in(const ErrorGrid& grid, std::size_t column) {
  constexpr std::size_t fewest = 20;
  std::size_t changes = 0;
  std::size_t ones = 0;
  for (std::size_t row = 0; row < grid.rows(); ++row) {
    ones += grid.errs(row, column) ? 1 : 0;
    changes += row > 0 && grid.errs(row, column) != grid.errs(row - 1, column) ? 1 : 0;
  }
  if (grid.rows() < fewest || 4 * std::min(ones, grid.rows() - ones) < grid.rows()) return "";
  if (changes + 1 == grid.rows()) return "alternates";
  return changes == 1 ? "is sorted" : "";
}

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

void doubt_sense(Input& input, std::string_view name, Sense sense,
                 const MatrixReadOptions& options) {
  if (sense == Sense::right && !options.correct) {
    input.doubt(Note("reversed", "1 under {name} was read as an error", {{"name", quote(name)}})
                    .advise("if 1 means right, give `correct`"));
  } else if (sense == Sense::wrong && options.correct) {
    input.doubt(Note("reversed", "1 under {name} was read as right", {{"name", quote(name)}})
                    .advise("if 1 is an error, leave out `correct`"));
  }
}

void doubt_column_names(const Table& table, Names names, const std::vector<bool>& left_out,
                        const MatrixReadOptions& options) {
  Input& input = table.input();
  const bool predicts = options.predictions || options.labels;
  std::vector<std::size_t> strays;
  std::optional<std::size_t> truth;
  std::vector<std::size_t> telling;
  std::size_t columns = 0;
  for (std::size_t column = 0; column < names.size(); ++column) {
    const std::string& name = names[column];
    if (left_out[column]) continue;
    ++columns;
    if (name.empty() || is_digit(name.back())) continue;
    const bool is_truth =
        is_truth_name(name, names) || std::ranges::count(table.labels(), column) > 0;
    if (is_truth && !truth) truth = column;
    if (is_truth || hints_runs(name) || lowered(name) == "total" || lowered(name) == "sum") {
      strays.push_back(column);
    } else if (sense_of(name) != Sense::unknown || hints_predictions(name)) {
      telling.push_back(column);
    }
  }
  if (!strays.empty() && options.columns.empty()) {
    Note note = cell_note(
        "stray_column", names[strays.front()], "{others}was read as {role}",
        {{"others", strays.size() > 1 ? "with " + counted(strays.size() - 1, "other") + ' ' : ""},
         {"role", options.transpose ? "an object" : "a classifier"}});
    if (truth && !predicts && !options.transpose && !options.correct) {
      note = note.advise("if the columns hold classes, give `predictions={truth}`",
                         {{"truth", column_word(names, *truth)}});
    }
    if (strays.size() < columns)
      note = note.advise("`drop={list}` leaves it out",
                         {{"list", drop_list(options.drop, names, strays)}});
    input.doubt(note);
  }
  // One classifier may be called "match". Most of them are not.
  if (predicts || telling.empty() || 2 * telling.size() <= columns - strays.size()) return;
  const std::string& name = names[telling.front()];
  doubt_sense(input, name, sense_of(name), options);
  if (truth || !hints_predictions(name)) return;
  input.doubt(
      Note("predictions_as_errors", "1 under {name} was read as an error", {{"name", quote(name)}})
          .advise("if the cells are predicted classes, give the true ones with `labels`"));
}

void doubt_column_values(const Table& table, Names names, const ErrorGrid& grid,
                         const MatrixReadOptions& options) {
  const std::size_t first = table.width() - grid.width();
  if (!options.columns.empty() || options.transpose || grid.width() < 3 ||
      table.input().doubts("stray_column"))
    return;
  for (const std::size_t column : {std::size_t{0}, grid.width() - 1}) {
    const std::string& name = names[first + column];
    // Numbered columns are a family's, in which such patterns are common.
    if (grid.leaves_out(column) || is_digit(name.back())) continue;
    const std::string_view pattern = pattern_in(grid, column);
    if (pattern.empty() || !pattern_in(grid, column == 0 ? 1 : column - 1).empty()) continue;
    table.input().doubt(
        cell_note("stray_column", name,
                  "{pattern}, as folds or classes might, and was read as a classifier",
                  {{"pattern", pattern}})
            .advise("`drop={list}` leaves it out",
                    {{"list", drop_list(options.drop, names, std::vector{first + column})}}));
  }
}

void doubt_measured_ids(const Table& table, const MatrixReadOptions& options) {
  const auto body = table.sample().subspan(table.has_header() ? 1 : 0);
  const auto is_measure = [](const SampleRow& row) {
    return is_value(kind_of(row.at(0).text)) && !is_digits(plain_label(row.at(0).text));
  };
  if (options.transpose || table.layout().ids || hints_ids(table.id_heading())) return;
  if (table.has_header() && table.id_heading().empty()) return;
  if (2 * std::ranges::count_if(body, is_measure) <= std::ssize(body)) return;
  table.input().doubt(
      as_data_set({"measured_ids", "the first column was read as ids, but holds measurements"})
          .advise("`ids=yes` says that they are ids"));
}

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
