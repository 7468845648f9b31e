// The way on from a cell that is no 0 or 1. Advice is given only where the first rows bear it out.
#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/read/error_grid.hpp"

namespace overfit::reading {
namespace {

/// The sampled columns that are used and pass the test.
std::vector<std::size_t> columns_where(
    const Table& table, const Columns& columns,
    const std::function<bool(const ColumnLook&, const std::string& name)>& test) {
  std::vector<std::size_t> passed;
  for (const std::size_t column : columns.used) {
    if (column >= SampleRow::kept_cells) break;
    if (test(ColumnLook(table.first_rows(), column), columns.names[column]))
      passed.push_back(column);
  }
  return passed;
}

/// For a table of true classes and of columns whose values are mostly among those.
std::optional<Note> as_classes(const Note& cause, const Table& table, const Columns& columns) {
  const auto truth = truth_among(columns);
  if (!truth) return std::nullopt;
  const ColumnLook classes(table.first_rows(), *truth);
  const auto is_class = [&](auto text) { return std::ranges::count(classes.cells, text) > 0; };
  auto guesses = columns_where(table, columns, [&](auto& look, auto&) {
    return 2 * std::ranges::count_if(look.cells, is_class) > std::ssize(look.cells);
  });
  if (guesses.size() > 1 &&
      guesses.size() >= std::min(columns.used.size(), SampleRow::kept_cells - 1))
    return as_predictions(cause, columns);
  std::erase_if(guesses,
                [&](std::size_t column) { return !hints_predictions(columns.names[column]); });
  if (guesses.empty()) return std::nullopt;
  return cause.advise(
      "if it holds predicted classes, give `predictions={truth}` and `columns={list}`",
      {{"truth", columns.word(*truth)}, {"list", columns.list(guesses)}});
}

}  // namespace

std::optional<std::size_t> truth_among(const Columns& columns) {
  const auto truth = std::ranges::find_if(columns.used, [&](std::size_t column) {
    return hints_classes(columns.names[column], columns.names);
  });
  return truth == columns.used.end() ? std::nullopt : std::optional(*truth);
}

Note as_predictions(const Note& cause, const Columns& columns) {
  const auto truth = truth_among(columns);
  if (!truth)
    return cause.advise(
        "if the values are predicted classes, give the true ones with `predictions` or `labels`");
  return cause.advise("if the values are predicted classes, give `predictions={truth}`",
                      {{"truth", columns.word(*truth)}});
}

Note explained_cell(const Table& table, const Row& row, std::size_t column, const Columns& columns,
                    const ReadOptions& options) {
  const std::string_view text = row.cells[column].text;
  const auto is_nested = [&](std::size_t used) { return row.cells[used].text == nested_cell; };
  if (std::ranges::any_of(columns.used, is_nested)) return nested_json();
  const Note complaint = cell_note("not_a_bit", text, "is not 0 or 1");
  const bool is_first = !table.layout().header && row.line == table.first_rows().front().line;
  if (names_totals(row.cells.front().text) && !is_first)
    return complaint.advise("remove the row of totals");

  const auto where = [&](auto test) { return columns_where(table, columns, test); };
  const auto systems =
      where([](auto& look, auto& name) { return hints_systems(name) && !look.all_differ(); });
  if (!systems.empty()) {
    return complaint.advise(
        "if each row is one answer, name its columns in `long=ITEM,{system},VALUE`",
        {{"system", columns.word(systems.front())}});
  }
  if (const auto note = as_classes(complaint, table, columns)) return *note;

  using enum CellKind;
  const std::size_t all = where([](auto&, auto&) { return true; }).size();
  const std::size_t bits =
      where([](auto& look, auto&) { return look.is_mostly(zero, one); }).size();
  const std::size_t scores =
      where([](auto& look, auto&) { return look.is_mostly(fraction); }).size();
  const auto measured = where([](auto& look, auto&) { return look.is_mostly(fraction, number); });
  const bool has_rows = table.first_rows().size() > 1 || table.shape().rows > 1;
  const bool is_declared = table.role(table.width() - 1) == Role::label;
  if (!options.transpose && all > 1 && scores < all && has_rows &&
      (is_declared || measured.size() >= std::max<std::size_t>(bits, 1))) {
    return cell_note("data_for_matrix", text,
                     "is not 0 or 1: this looks like a data set, and not an error matrix")
        .advise("`family=stump`, or another kind, builds classifiers from it");
  }

  // A slip or a gap does not make a column foreign.
  const auto foreign = where([&](auto& look, auto&) {
    return look.is_mostly(word, number) || (has_rows && look.count(missing) == look.cells.size());
  });
  const bool is_foreign = std::ranges::count(foreign, column) > 0;
  if (column == 0 && (is_foreign || !measured.empty()) && bits > 0 && bits + 1 == all &&
      ColumnLook(table.first_rows(), 0).all_differ())
    return complaint.advise("if this column holds ids, give `ids=yes`");
  if (!is_foreign) return bit_complaint(text);
  if (bits == 0 || bits + foreign.size() < all) return complaint;
  return complaint.advise("`drop={list}` leaves out the columns that hold something else",
                          {{"list", columns.list(foreign, options.drop)}});
}

}  // namespace overfit::reading
