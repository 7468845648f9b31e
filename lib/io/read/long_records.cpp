// A table with a record for each answer: which columns hold what, and what the values mean.
#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include "exact/quote.hpp"
#include "io/read/answers.hpp"
#include "io/read/hints.hpp"
#include "io/read/matrix_doubts.hpp"

namespace overfit::reading {
namespace {

/// Only a value given by its position leaves room for a file without a header.
bool has_records_header(const Table& table, const std::string& value,
                        const MatrixReadOptions& options) {
  if (!is_digits(value)) return true;
  const std::size_t column =
      find_column(table.input(), std::vector<std::string>(table.width()), value);
  const std::string_view first = table.first().cells[column].text;
  if (kind_of(first) == CellKind::word) {
    const auto again = [&](const SampleRow& row) {
      return std::ranges::count(row.cells, first, &SampleCell::text) > 0;
    };
    return !(options.predictions || options.labels) ||
           std::ranges::none_of(table.sample().subspan(1), again);
  }
  if (table.first().cells.front().text == "0" &&
      table.first().cells.back().text == std::to_string(table.width() - 1) &&
      first == std::to_string(column)) {
    table.fail_unsure_header("0, 1, ...", "is a record, or the header that pandas writes");
  }
  return false;
}

/// Looks for true classes among the columns that were not asked for, which would make the values
/// predictions.
class TruthFinder {
 public:
  TruthFinder(Names names, const std::set<std::size_t>& used) : names_(names) {
    for (std::size_t column = 0; column < std::min(names.size(), SampleRow::kept_cells); ++column) {
      if (!used.contains(column) && !hints_runs(names[column])) others_.push_back({column});
    }
  }

  void observe(const Row& row, CellKind value) {
    for (Other& other : others_) {
      if (!other.holds_bits || !is_bit(value)) continue;
      const CellKind kind = kind_of(row.cells[other.column].text);
      other.holds_bits = is_bit(kind);
      ++other.pairs[kind == CellKind::one ? 1 : 0][value == CellKind::one ? 1 : 0];
    }
  }

  /// One that has such a name, or else one of 0 and 1 that the values mostly agree with.
  [[nodiscard]] std::optional<std::size_t> column() const {
    const auto named = [&](const Other& other) { return hints_classes(names_[other.column]); };
    const auto agrees = [&](const Other& other) {
      const auto& [zeros, ones] = other.pairs;
      return other.holds_bits && sense_of(names_[other.column]) == Sense::unknown &&
             std::min(zeros[0], ones[1]) >= 5 && zeros[0] > 2 * zeros[1] && ones[1] > 2 * ones[0];
    };
    auto found = std::ranges::find_if(others_, named);
    if (found == others_.end()) found = std::ranges::find_if(others_, agrees);
    return found == others_.end() ? std::nullopt : std::optional(found->column);
  }

  [[nodiscard]] Note advised(const Note& note) const {
    const auto truth = column();
    if (!truth)
      return note.advise(
          "if the values are predicted classes, give the true ones with `predictions` or `labels`");
    return note.advise("if the values are predicted classes, give `predictions={truth}`",
                       {{"truth", column_word(names_, *truth)}});
  }

 private:
  struct Other {
    std::size_t column;
    bool holds_bits = true;
    std::array<std::array<long, 2>, 2> pairs{};
  };

  Names names_;
  std::vector<Other> others_;
};

std::string_view record_name(const Table& table, const Row& row, std::size_t column,
                             std::string_view part) {
  const std::string_view name = trimmed(row.cells[column].text);
  if (!name.empty() && !row.cells[column].absent) return name;
  table.input().fail(row.line, {"nameless_record", "the record names no {part}", {{"part", part}}});
}

}  // namespace

std::vector<std::string> record_keys(const MatrixReadOptions& options) {
  std::vector<std::string> keys;
  if (options.records)
    keys = {options.records->item, options.records->value, options.records->system};
  if (options.per_file) keys = {options.per_file->item, options.per_file->value};
  if (options.predictions && !keys.empty()) keys.push_back(*options.predictions);
  return keys;
}

void read_records(Table& table, const MatrixReadOptions& options, Answers& answers,
                  std::string_view system) {
  Input& input = table.input();
  const std::vector<std::string> keys = record_keys(options);
  const auto given = table.layout().header;
  std::vector<std::string> names =
      table.begin(given ? *given : has_records_header(table, keys[1], options), false);
  names.resize(table.width());
  std::vector<std::size_t> columns;
  columns.reserve(keys.size());
  for (const std::string& key : keys) columns.push_back(find_column(input, names, key));
  const std::set<std::size_t> used(columns.begin(), columns.end());
  if (used.size() < columns.size()) {
    input.fail({"same_column",
                "the parts of a record must be in different columns: {names}",
                {{"names", listed_names(keys)}}});
  }
  const std::size_t value = columns[1];
  const bool predicts = options.predictions || options.labels;
  const bool is_plain = predicts || options.correct || sense_of(names[value]) != Sense::unknown;
  TruthFinder finder(names, used);
  bool is_empty = true;
  for (const Row* row = nullptr; (row = table.next()) != nullptr; is_empty = false) {
    if (options.records) system = record_name(table, *row, columns[2], "system");
    if (!answers.takes(system)) continue;
    const std::string_view text = row->cells[value].text;
    const std::string_view item = record_name(table, *row, columns[0], "item");
    if (!is_plain) finder.observe(*row, kind_of(text));
    if (answers.add(input, {row->line, item, system, text, row->cells[columns.back()].text, value,
                            columns.back()}))
      continue;
    const Note note = bit_complaint(text);
    input.fail(row->line,
               is_plain || kind_of(text) < CellKind::number || kind_of(text) == CellKind::missing
                   ? note
                   : finder.advised(note));
  }
  if (is_empty) input.fail({"no_rows", "holds no records"});
  std::erase(input.phrases, "no ids");
  std::erase(input.phrases, "ids from the index");
  if (!predicts) doubt_sense(input, names[value], sense_of(names[value]), options);
  if (is_plain || (!hints_predictions(names[value]) && !finder.column())) return;
  input.doubt(finder.advised(
      {"predictions_as_errors",
       "1 in column {name} was read as an error",
       {{"name", names[value].empty() ? std::to_string(value + 1) : quote(names[value])}}}));
}

}  // namespace overfit::reading
