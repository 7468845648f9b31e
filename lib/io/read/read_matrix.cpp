// The entries of the matrix reader, and the plainest form: a table of 0 and 1.
#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "io/read/error_grid.hpp"
#include "io/read/matrix_forms.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace reading {
namespace {

/// Most rows are one string of digits, such as 0110, perhaps after an id.
bool holds_bit_strings(const Table& table) {
  const Shape& shape = table.shape();
  if (!shape.layout.separator || shape.width > 2 || shape.is_own) return false;
  long balance = 0;
  for (const SampleRow& row : shape.sample) {
    const std::string& text = row.at(shape.width - 1).text;
    if (text.size() == 1) --balance;
    if (text.size() > 1 && text.find_first_not_of("01") == text.npos) ++balance;
  }
  const auto body = std::span(shape.sample).subspan(1);
  const auto is_id = [](const SampleRow& row) { return !is_bit(kind_of(row.at(0).text)); };
  return balance > 0 &&
         (shape.width == 1 || shape.layout.ids.value_or(std::ranges::any_of(body, is_id)));
}

/// Fills a grid from the rows of a table, under `transpose`, `columns` and `drop`.
class BitRows {
 public:
  BitRows(Table& table, std::vector<std::string> names, bool is_named, const ReadOptions& options)
      : table_(table),
        options_(options),
        form_{options.transpose == table.shape().is_turned,
              options.correct,
              table.first_column(),
              is_named,
              table.shape().id_heading,
              table.shape().is_own},
        choice_(entries(options.columns, names, false), entries(options.drop, names, false)),
        grid_(table.input(), options, columns_of(std::move(names)), form_) {}

  MatrixFile read_cells() && {
    RepeatWatch repeats(table_, grid_.columns(), options_);
    const bool watches = form_.rows_are_objects && !repeats.is_idle();
    while (true) {
      if (!watches && table_.next_bits(grid_.row())) {
        if (takes_row()) grid_.end_row(row_name_);
        continue;
      }
      const Row* row = table_.next();
      if (row == nullptr) break;
      if (!row->has_line_end && row->cells.back().text.empty())
        table_.input().fail(row->line,
                            {"cut_row", "the file ends in an empty cell; is it cut off?"});
      if (!takes_row()) continue;
      if (watches) repeats.observe(*row);
      for (const std::size_t column : grid_.columns().used) {
        if (grid_.set(column, kind_of(row->cells[column].text))) continue;
        table_.fail_cell(*row, column,
                         explained_cell(table_, *row, column, grid_.columns(), options_));
      }
      grid_.end_row(row_name_);
    }
    if (watches) repeats.raise_doubt();
    return std::move(*this).finish();
  }

  /// `row` is the first.
  MatrixFile read_strings(const Row* row) && {
    const std::size_t width = row->cells.back().text.size();
    for (; row != nullptr; row = table_.next()) {
      if (!takes_row()) continue;
      const std::string_view digits = row->cells.back().text;
      if (digits.size() != width)
        table_.input().fail(row->line, cell_note("ragged_row", digits, "is not {width} digits long",
                                                 {{"width", width}}));
      for (std::size_t at = 0; at < width; ++at) {
        const std::string_view digit = digits.substr(at, 1);
        if (!grid_.set(form_.first + at, kind_of(digit)))
          table_.input().fail(row->line, at + 1, bit_complaint(digit));
      }
      grid_.end_row(row_name_);
    }
    table_.input().phrases.emplace_back("rows of bits");
    return std::move(*this).finish();
  }

 private:
  /// Where the classifiers are rows, an entry of `columns` or `drop` is for them unless a column
  /// has that name.
  [[nodiscard]] std::vector<std::string> entries(std::vector<std::string> list, Names names,
                                                 bool for_columns) const {
    std::erase_if(list, [&](const std::string& entry) {
      return (form_.rows_are_objects || std::ranges::count(names, entry) > 0) != for_columns;
    });
    return list;
  }

  [[nodiscard]] Columns columns_of(std::vector<std::string> names) const {
    if (form_.rows_are_objects) number_columns(names, form_.first, 'a');
    const auto listed = entries(options_.columns, names, true);
    const auto dropped = entries(options_.drop, names, true);
    return chosen_columns(table_.input(), std::move(names), form_.first, listed, dropped);
  }

  /// Names the latest row, or clears it and returns false if it is a classifier that is left out.
  bool takes_row() {
    row_name_ = table_.has_ids() ? std::optional(unguarded(table_.id(), true)) : std::nullopt;
    if (choice_.empty()) return true;
    if (++rows_offered_ > ErrorMatrix::max_objects)
      table_.input().fail_limit(ErrorMatrix::max_objects, "rows");
    if (!row_name_) row_name_ = given_name_ = fmt::format("a{}", rows_offered_);
    if (choice_.keeps(*row_name_, table_.has_ids() ? 0 : rows_offered_)) return true;
    std::ranges::fill(grid_.row(), 0);
    return false;
  }

  MatrixFile finish() && {
    Input& input = table_.input();
    // Without ids, a row of empty cells may be a spacer, or a row in which all is missing. Only
    // where missing cells count as errors do the two differ.
    const long empty = table_.shape().empty_line;
    if (empty > 0 && !table_.has_ids() && options_.missing == Missing::error) {
      input.doubt(Note("empty_row", "line {line} is empty, and may be a row", {{"line", empty}})
                      .advise("remove it, or write NA in its cells"));
    }
    choice_.check_met(input);
    if (rows_offered_ > 0 && grid_.rows() == 0) input.fail({"no_rows", "`drop` leaves no row"});
    if (rows_offered_ > grid_.rows())
      input.phrases.push_back(counted(rows_offered_ - grid_.rows(), "row") + " left out");
    return std::move(grid_).finish();
  }

  Table& table_;
  const ReadOptions& options_;
  ErrorGrid::Form form_;
  RowChoice choice_;
  ErrorGrid grid_;
  std::optional<std::string_view> row_name_;
  std::string given_name_;
  std::size_t rows_offered_ = 0;
};

MatrixFile matrix_of_bit_strings(Table& table, const ReadOptions& options) {
  const std::string_view start = table.first().cells.back().text;
  const bool is_wordy = 2 * std::ranges::count_if(start, is_digit) < std::ssize(start);
  const TableLayout& given = table.shape().layout;
  const Layout layout{given.header.value_or(is_wordy), given.ids.value_or(table.width() == 2)};
  table.begin(layout);
  const Row* row = table.next();
  if (row == nullptr) table.input().fail({"no_rows", "has a header and no rows"});
  const std::size_t digits = row->cells.back().text.size();
  if (digits == 0) table.fail_cell(*row, table.width() - 1, {"no_digits", "the row has no digits"});
  if (digits > ErrorMatrix::max_classifiers)
    table.input().fail_limit(ErrorMatrix::max_classifiers, "columns");
  return BitRows(table, std::vector<std::string>(digits + (layout.ids ? 1 : 0)), false, options)
      .read_strings(row);
}

MatrixFile matrix_in(Table& table, const std::string& path, const ReadOptions& options) {
  if (options.records || options.per_file) return matrix_of_records(table, path, options);
  if (predicts(options)) return matrix_of_predictions(table, options);
  if (holds_bit_strings(table)) return matrix_of_bit_strings(table, options);
  std::vector<std::string> names = table.begin(layout_of(table, {Holds::bits}));
  return BitRows(table, std::move(names), table.has_names(), options).read_cells();
}

void check_matrix_options(const ReadOptions& options) {
  const char* classes = options.predictions ? "predictions" : "labels";
  refuse_clash(options.predictions && has_labels(options), "predictions", "labels");
  refuse_clash(predicts(options) && options.correct, classes, "correct");
  refuse_clash(predicts(options) && options.transpose, classes, "transpose");
  refuse_clash(options.records && options.per_file, "long", "per_file");
  refuse_clash((options.records || options.per_file) && options.transpose,
               options.records ? "long" : "per_file", "transpose");
}

}  // namespace

MatrixFile matrix_from(Source& source, const std::string& path, const ReadOptions& options) {
  check_matrix_options(options);
  const std::vector<std::string> keys = record_keys(options);
  const bool may_turn = keys.empty() && !predicts(options);
  return matrix_in(*open_table(source, options.layout, keys, may_turn), path, options);
}

}  // namespace reading

MatrixFile read_matrix(std::istream& in, const std::string& name, const ReadOptions& options,
                       const RunControl& run) {
  reading::Source source(in, name, run, options.layout.encoding);
  return reading::matrix_from(source, name, options);
}

MatrixFile read_matrix(const std::string& path, const ReadOptions& options, const RunControl& run) {
  std::ifstream file = reading::open_file(path);
  return read_matrix(file, path, options, run);
}

MatrixFile read_matrix(const Frame& frame, const ReadOptions& options, const RunControl& run) {
  reading::check_matrix_options(options);
  reading::Input input(frame.title, run);
  return reading::matrix_in(*reading::open_frame(input, frame, options.layout), frame.title,
                            options);
}

MatrixFile read_matrix_files(const std::vector<std::string>& paths, const ReadOptions& options,
                             const RunControl& run) {
  reading::check_matrix_options(options);
  if (!options.per_file) throw InputError(Note("option_missing", "several files need `per_file`"));
  return reading::matrix_of_files(paths, options, run);
}

}  // namespace overfit
