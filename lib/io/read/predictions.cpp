// A matrix from a column of true classes and a column of predicted ones for each classifier.
#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "exact/quote.hpp"
#include "io/read/error_grid.hpp"
#include "io/read/labels.hpp"
#include "io/read/name_index.hpp"

namespace overfit::reading {
namespace {

/// The classes that were seen, and where. A prediction that is nobody's class is an error, unless
/// it shows that the column holds something else, or spells the classes in another way.
class SeenClasses {
 public:
  explicit SeenClasses(Input& input) : input_(input) {}

  std::size_t add(std::string_view text, long line, std::size_t column, bool is_truth) {
    const CellKind kind = kind_of(text);
    const std::string_view bit = kind == CellKind::one ? "1" : "0";
    const std::size_t index =
        is_bit(kind) ? names_.add(input_, bit) : names_.add(input_, plain_label(text));
    if (index == places_.size()) places_.push_back({line, column});
    (is_truth ? places_[index].is_truth : places_[index].is_predicted) = true;
    return index;
  }

  [[nodiscard]] bool is_truth(std::size_t index) const { return places_[index].is_truth; }

  [[noreturn]] void fail(std::size_t index, std::string code, std::string_view pattern,
                         std::string_view other = {}) const {
    input_.fail(
        places_[index].line, places_[index].column + 1,
        cell_note(std::move(code), names_.names()[index], pattern, {{"other", quote(other)}}));
  }

  void check() const {
    check_spellings();
    std::vector<std::size_t> unknown;
    std::vector<std::size_t> unpredicted;
    for (std::size_t index = 0; index < places_.size(); ++index) {
      if (!is_truth(index)) unknown.push_back(index);
      if (!places_[index].is_predicted) unpredicted.push_back(index);
    }
    const auto kind = [&](std::size_t index) { return kind_of(names_.names()[index]); };
    const auto score = std::ranges::find(unknown, CellKind::fraction, kind);
    if (score != unknown.end() && places_.size() - unknown.size() <= 2) {
      fail(*score, "score_column", "is a score, not a predicted class");
    }
    // Such as 0 and 1 against -1 and 1, or classes from 0 against classes from 1.
    if (unknown.size() == 1 && unpredicted.size() == 1 && kind(unknown[0]) == CellKind::zero &&
        is_value(kind(unpredicted[0]))) {
      fail(unknown[0], "other_numbering",
           "is no object's class, and {other} is never predicted; number the classes alike",
           names_.names()[unpredicted[0]]);
    }
    if (unknown.empty()) return;
    input_.doubt(
        {"unknown_class",
         "predictions that are no object's class were counted as wrong: {text} on {unit} "
         "{line}{more}",
         {{"text", quote(names_.names()[unknown[0]])},
          {"unit", input_.unit},
          {"line", places_[unknown[0]].line},
          {"more",
           unknown.size() > 1 ? " and " + counted(unknown.size() - 1, "other value") : ""}}});
  }

 private:
  struct Place {
    long line;
    std::size_t column;
    bool is_truth = false;
    bool is_predicted = false;
  };

  void check_spellings() const {
    std::unordered_map<std::string, std::size_t> alike;
    bool warned = false;
    for (std::size_t index = 0; index < places_.size(); ++index) {
      const std::string& name = names_.names()[index];
      const std::size_t other = alike.emplace(label_likeness(name), index).first->second;
      if (other == index || !(is_truth(other) || is_truth(index))) continue;
      const std::string& twin = names_.names()[other];
      if (is_truth(other) != is_truth(index)) {
        fail(index, "alike_classes", "and {other} look like one class; spell them alike", twin);
      }
      if (!std::exchange(warned, true)) {
        input_.doubt(cell_note("alike_names", twin, "and {other} were read as two classes",
                               {{"other", quote(name)}}));
      }
    }
  }

  Input& input_;
  NameIndex names_;
  std::vector<Place> places_;
};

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
  if (std::ranges::all_of(cells, wordy) && std::ranges::none_of(table.sample().subspan(1), again)) {
    return true;
  }
  table.fail_unsure_header(cells[column].text, "is a class, or the name of a column");
}

bool has_predictions_ids(const Table& table, bool header, const std::string& label) {
  const std::string_view corner = table.first().cells.front().text;
  if (label == "1" || (header && lowered(corner) == lowered(label))) return false;
  if (header && (corner.empty() || names_ids(corner))) return true;
  const auto body = table.sample().subspan(header ? 1 : 0);
  const auto predicted_elsewhere = [&](const SampleRow& row) {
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

/// What one column has predicted so far.
struct Predictor {
  std::size_t column;
  std::optional<std::size_t> first_class;
  bool ever_right = false;
};

void compare_row(const Table& table, const Row& row, std::size_t truth, SeenClasses& classes,
                 std::vector<Predictor>& predictors, ErrorGrid& grid) {
  for (std::size_t index = 0; index < predictors.size(); ++index) {
    Predictor& predictor = predictors[index];
    const std::string_view text = row.cells[predictor.column].text;
    CellKind kind = CellKind::missing;
    if (!is_missing_label(text)) {
      const std::size_t predicted = classes.add(text, row.line, predictor.column, false);
      if (!predictor.first_class) predictor.first_class = predicted;
      predictor.ever_right |= predicted == truth;
      kind = predicted == truth ? CellKind::zero : CellKind::one;
    }
    if (!grid.set(index, kind)) table.fail_cell(predictor.column, bit_complaint(text));
  }
}

}  // namespace

ErrorGrid grid_from_predictions(Table& table, const MatrixReadOptions& options) {
  Input& input = table.input();
  const std::string& wanted = *options.predictions;
  const TableLayout& layout = table.layout();
  const bool header = layout.header ? *layout.header : has_predictions_header(table, wanted);
  const bool ids = layout.ids ? *layout.ids : has_predictions_ids(table, header, wanted);
  std::vector<std::string> names = table.begin(header, ids);
  names.resize(table.width());
  const std::size_t label = find_column(input, names, wanted);
  std::vector<Predictor> predictors;
  for (std::size_t column = ids ? 1 : 0; column < table.width(); ++column) {
    if (column != label) predictors.push_back({column});
  }
  if (predictors.empty())
    input.fail({"no_predictions",
                "has no column of predictions beside {name}",
                {{"name", quote(wanted)}}});

  ErrorGrid grid(input, options, predictors.size(), true);
  SeenClasses classes(input);
  std::size_t unlabelled = 0;
  while (const Row* row = table.next()) {
    const std::string_view truth = row->cells[label].text;
    if (is_missing_label(truth)) {
      if (options.missing != Missing::drop) {
        table.fail_cell(label, Note("missing_cell", "the true class {text} is missing",
                                    {{"text", quote(truth)}})
                                   .advise("`missing=drop` leaves its object out"));
      }
      ++unlabelled;
      input.count_idle_line();
      continue;
    }
    compare_row(table, *row, classes.add(truth, row->line, label, true), classes, predictors, grid);
    if (table.has_ids()) grid.row_names.push_back(input.keep(unguarded(table.id(), true)));
    grid.end_row();
  }
  if (grid.rows() == 0) input.fail({"no_rows", "has no row with a true class"});
  classes.check();
  for (const Predictor& predictor : predictors) {
    if (!predictor.ever_right && predictor.first_class &&
        !classes.is_truth(*predictor.first_class)) {
      classes.fail(*predictor.first_class, "never_right",
                   "is no object's class, and its column is never right: it holds no predictions, "
                   "or spells the classes in another way");
    }
    grid.column_names.push_back(names[predictor.column]);
  }
  input.found.dropped_objects = static_cast<long>(unlabelled);
  input.phrases.push_back(fmt::format("true classes in column {}", label + 1));
  if (unlabelled > 0)
    input.phrases.push_back(counted(unlabelled, "unlabelled object") + " dropped");
  return grid;
}

}  // namespace overfit::reading
