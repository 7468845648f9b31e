#include "io/read/matrix_doubts.hpp"

#include <algorithm>
#include <optional>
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

Note stray_note(Names names, const std::vector<std::size_t>& strays,
                std::optional<std::size_t> truth, std::size_t columns,
                const MatrixReadOptions& options) {
  Note note = cell_note(
      "stray_column", names[strays.front()], "{others}was read as {role}",
      {{"others", strays.size() > 1 ? "with " + counted(strays.size() - 1, "other") + ' ' : ""},
       {"role", options.transpose ? "an object" : "a classifier"}});
  if (truth && !options.predictions && !options.labels && !options.transpose && !options.correct) {
    note = note.advise("if the columns hold classes, give `predictions={truth}`",
                       {{"truth", column_word(names, *truth)}});
  }
  if (strays.size() == columns) return note;
  return note.advise("`drop={list}` leaves it out",
                     {{"list", drop_list(options.drop, names, strays)}});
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
  if (!strays.empty() && options.columns.empty())
    input.doubt(stray_note(names, strays, truth, columns, options));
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

}  // namespace overfit::reading
