// A matrix from true classes and a column of predicted ones for each classifier.
#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "exact/quote.hpp"
#include "io/read/error_grid.hpp"
#include "io/read/label_file.hpp"
#include "io/read/labels.hpp"
#include "io/read/matrix_doubts.hpp"
#include "io/read/seen_classes.hpp"

namespace overfit::reading {
namespace {

/// With a label by its position, the first row is a header unless that class comes again.
bool has_predictions_header(const Table& table, const std::string& label) {
  const auto& cells = table.first().cells;
  if (!is_digits(label)) return true;
  const std::size_t column =
      find_column(table.input(), std::vector<std::string>(cells.size()), label);
  const auto wordy = [](Cell cell) { return !is_value(kind_of(cell.text)); };
  const auto again = [&](const SampleRow& row) {
    return std::ranges::any_of(row.cells,
                               [&](auto& cell) { return cell.text == cells[column].text; });
  };
  if (std::ranges::all_of(cells, wordy) && std::ranges::none_of(table.sample().subspan(1), again))
    return true;
  table.fail_unsure_header(cells[column].text, "is a class, or the name of a column");
}

/// A header names no class, unless pandas has numbered the columns.
bool has_predictions_header(const Table& table, const LabelFile& labels) {
  const auto& cells = table.first().cells;
  if (names_ids(cells.front().text) || cells.front().text.empty()) return true;
  const auto is_class = [&](Cell cell) {
    return !cell.text.empty() && labels.has_class(cell.text);
  };
  if (std::ranges::none_of(cells, is_class)) return true;
  std::size_t next = 0;
  if (!std::ranges::all_of(cells, [&](Cell cell) { return cell.text == std::to_string(next++); }))
    return false;
  if (!is_class(cells.back())) return true;
  table.fail_unsure_header("0, 1, ...",
                           "is a row of predictions, or the header that pandas writes");
}

bool has_predictions_ids(const Table& table, bool header, const MatrixReadOptions& options,
                         const LabelFile* labels) {
  const std::string_view corner = table.first().cells.front().text;
  const std::string label = options.predictions.value_or("");
  if (table.width() == 1 || label == "1") return false;
  if (header && options.predictions && lowered(corner) == lowered(label)) return false;
  if (header && (corner.empty() || names_ids(corner))) return true;
  const auto body = table.sample().subspan(header ? 1 : 0);
  const auto predicted_elsewhere = [&](const SampleRow& row) {
    if (labels != nullptr && labels->has_class(row.at(0).text)) return true;
    return std::ranges::any_of(body, [&](const SampleRow& other) {
      return std::ranges::count(other.cells, row.at(0).text, &SampleCell::text) >
             (&other == &row ? 1 : 0);
    });
  };
  if (body.empty() || !first_cells_differ(body)) return false;
  if (std::ranges::none_of(body, predicted_elsewhere)) return true;
  if (body.size() < 3 || !first_cells_count(body)) return false;
  table.input().fail(body.front().line, 1,
                     Note("unsure_ids", "the column counts the rows, as ids do")
                         .advise("give `ids=yes` or `ids=no`"));
}

bool has_header(const Table& table, const MatrixReadOptions& options, const LabelFile* labels) {
  if (table.layout().header) return *table.layout().header;
  return labels != nullptr ? has_predictions_header(table, *labels)
                           : has_predictions_header(table, *options.predictions);
}

void name_predictors(std::vector<std::string>& names, bool ids, std::size_t label) {
  for (std::size_t column = ids ? 1 : 0, given = 0; column < names.size(); ++column) {
    if (column == label) continue;
    ++given;
    if (names[column].empty()) names[column] = fmt::format("a{}", given);
  }
}

/// False for a row that is dropped.
bool has_truth(const Table& table, const Row& row, std::size_t label,
               const MatrixReadOptions& options) {
  const std::string_view truth = row.cells[label].text;
  if (!is_missing_label(truth)) return true;
  if (options.missing != Missing::drop && options.labels)
    table.input().fail(row.line, missing_truth(truth));
  if (options.missing != Missing::drop) table.fail_cell(row, label, missing_truth(truth));
  ++table.input().found.dropped_objects;
  table.input().count_idle_line();
  return false;
}

/// What one column has predicted so far.
struct Predictor {
  std::size_t column;
  std::optional<std::size_t> first_class;
  /// The latest fraction that was no true class when it came, and how many there were.
  std::optional<std::size_t> score;
  std::size_t scores = 0;
  bool ever_right = false;
};

void compare_row(const Table& table, const Row& row, std::size_t truth, SeenClasses& classes,
                 std::vector<Predictor>& predictors, ErrorGrid& grid) {
  for (std::size_t index = 0; index < predictors.size(); ++index) {
    Predictor& predictor = predictors[index];
    const std::string_view text = row.cells[predictor.column].text;
    CellKind kind = CellKind::missing;
    if (!is_missing_label(text)) {
      const std::size_t predicted =
          classes.add(text, table.input(), row.line, predictor.column, false);
      if (!predictor.first_class) predictor.first_class = predicted;
      if (classes.is_fraction(predicted) && !classes.is_truth(predicted)) {
        if (!predictor.score || classes.is_truth(*predictor.score)) predictor.score = predicted;
        ++predictor.scores;
      }
      predictor.ever_right |= predicted == truth;
      kind = predicted == truth ? CellKind::zero : CellKind::one;
    }
    if (!grid.set(index, kind)) table.fail_cell(row, predictor.column, bit_complaint(text));
  }
}

/// Refuses the columns that hold scores or anything else but predictions, all at once.
void check_predictors(const SeenClasses& classes, const std::vector<Predictor>& predictors,
                      std::size_t rows, Names names, const MatrixReadOptions& options) {
  const bool two_classes = classes.truths() <= 2;
  std::vector<std::size_t> foreign;
  std::optional<std::pair<std::size_t, Note>> first;
  for (const Predictor& one : predictors) {
    const bool scores =
        one.score && !classes.is_truth(*one.score) && (two_classes || 2 * one.scores > rows);
    if (!scores && (one.ever_right || !one.first_class || classes.is_truth(*one.first_class)))
      continue;
    foreign.push_back(one.column);
    if (first) continue;
    const std::size_t index = scores ? *one.score : *one.first_class;
    first.emplace(
        index, scores ? classes.note(index, "score_column", "is a score, not a predicted class")
                      : classes.note(index, "never_right",
                                     "is no object's class, and its column is never right: it "
                                     "holds no predictions, or spells the classes in another way"));
  }
  if (!first) return;
  if (foreign.size() == predictors.size()) classes.fail(first->first, first->second);
  classes.fail(first->first,
               first->second.advise("`drop={list}` leaves out such columns",
                                    {{"list", drop_list(options.drop, names, foreign)}}));
}

}  // namespace

ErrorGrid grid_from_predictions(Table& table, const MatrixReadOptions& options) {
  Input& input = table.input();
  const TableLayout& layout = table.layout();
  std::optional<LabelFile> file;
  if (options.labels) file.emplace(*options.labels, input, options.layout.encoding);
  const LabelFile* labels = file ? &*file : nullptr;
  const bool header = has_header(table, options, labels);
  const bool ids = layout.ids ? *layout.ids : has_predictions_ids(table, header, options, labels);
  std::vector<std::string> names = table.begin(header, ids);
  names.resize(table.width());
  const std::size_t label = file ? table.width() : find_column(input, names, *options.predictions);
  name_predictors(names, ids, label);
  std::vector<bool> left_out = Choice(options.columns, options.drop).left_out(input, names);
  if (ids) left_out[0] = true;
  if (!file) left_out[label] = true;
  std::vector<Predictor> predictors;
  for (std::size_t column = 0; column < table.width(); ++column) {
    if (!left_out[column]) predictors.push_back({column});
  }
  if (predictors.empty())
    input.fail({"no_predictions", "has no column of predictions beside the true classes"});

  ErrorGrid grid(input, options, predictors.size(), true);
  SeenClasses classes(input);
  LabelledRows rows(table, labels);
  while (const Row* row = rows.next()) {
    if (!has_truth(table, *row, label, options)) continue;
    const std::size_t truth =
        classes.add(row->cells[label].text, input, file ? 0 : row->line, label, true);
    compare_row(table, *row, truth, classes, predictors, grid);
    if (table.has_ids()) grid.row_names.push_back(input.keep(unguarded(row->id.text, true)));
    grid.end_row();
  }
  if (grid.rows() == 0) input.fail({"no_rows", "has no row with a true class"});
  classes.check_spellings();
  check_predictors(classes, predictors, grid.rows(), names, options);
  classes.check_predictions();
  doubt_column_names(table, names, left_out, options);
  for (const Predictor& predictor : predictors)
    grid.column_names.push_back(names[predictor.column]);
  if (!file) input.phrases.push_back(fmt::format("true classes in column {}", label + 1));
  if (const long dropped = input.found.dropped_objects; dropped > 0) {
    input.phrases.push_back(counted(dropped, "unlabelled object") + " dropped");
  }
  return grid;
}

}  // namespace overfit::reading
