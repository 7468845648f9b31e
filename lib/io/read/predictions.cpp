// A matrix from true classes and a column of predicted ones for each classifier.
#include <fmt/core.h>

#include <optional>
#include <utility>

#include "io/read/classes.hpp"
#include "io/read/error_grid.hpp"
#include "io/read/labels.hpp"
#include "io/read/matrix_forms.hpp"

namespace overfit::reading {
namespace {

Columns predictors_among(std::vector<std::string> names, const Table& table, std::size_t label,
                         const ReadOptions& options) {
  const std::size_t first = table.layout().ids ? 1 : 0;
  for (std::size_t column = first, given = 0; column < names.size(); ++column) {
    given += column == label ? 0 : 1;
    if (column != label && names[column].empty()) names[column] = fmt::format("a{}", given);
  }
  Columns columns =
      chosen_columns(table.input(), std::move(names), first, options.columns, options.drop);
  std::erase(columns.used, label);
  if (columns.used.empty())
    table.input().fail({"no_predictions", "has no column of predictions beside the true classes"});
  return columns;
}

}  // namespace

MatrixFile matrix_of_predictions(Table& table, const ReadOptions& options) {
  Input& input = table.input();
  Expectation expected{Holds::classes};
  if (options.predictions) expected.named = {*options.predictions};
  LabelledRows rows(table, expected, options);
  const std::size_t label =
      options.predictions ? find_column(input, rows.names, *options.predictions) : table.width();
  ErrorGrid grid(input, options, predictors_among(std::move(rows.names), table, label, options),
                 {.first = table.layout().ids ? 1U : 0U, .is_named = table.has_names()});
  RepeatWatch repeats(table, grid.columns());
  Classes classes(input);
  std::size_t unlabelled = 0;
  while (const Row* row = rows.next()) {
    const Cell true_class = row->cells[label];
    if (is_missing_label(true_class)) {
      if (options.missing != Missing::drop) input.fail(row->line, missing_truth(true_class.text));
      input.count_idle_line();
      ++unlabelled;
      continue;
    }
    repeats.observe(*row);
    const std::size_t truth = classes.add_truth(true_class.text);
    for (const std::size_t column : grid.columns().used) {
      const Cell cell = row->cells[column];
      CellKind kind = CellKind::missing;
      if (!is_missing_label(cell))
        kind = classes.add_prediction(cell.text, column) == truth ? CellKind::zero : CellKind::one;
      if (!grid.set(column, kind)) table.fail_cell(*row, column, bit_complaint(cell.text));
    }
    grid.end_row(table.has_ids() ? std::optional(unguarded(row->id.text, true)) : std::nullopt);
  }
  if (grid.rows() == 0) input.fail({"no_rows", "has no row with a true class"});
  classes.check(grid.columns(), options);
  repeats.raise_doubt();
  if (options.predictions)
    input.phrases.push_back(fmt::format("true classes in column {}", label + 1));
  if (unlabelled > 0)
    input.phrases.push_back(counted(unlabelled, "unlabelled object") + " dropped");
  return std::move(grid).finish({});
}

}  // namespace overfit::reading
