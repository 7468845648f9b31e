// Data as a table: which row is a header, and which column holds ids.
#include <algorithm>
#include <optional>
#include <utility>

#include "io/read/data_rows.hpp"
#include "io/read/header_rows.hpp"
#include "io/read/label_file.hpp"

namespace overfit::reading {
namespace {

/// A number, or a slip in one.
bool starts_like_number(std::string_view text) {
  const std::size_t start = text.find_first_not_of("+-.,");
  return is_value(kind_of(text)) || (start != std::string_view::npos && is_digit(text[start]));
}

bool mostly_numbers(std::span<const SampleRow> rows, std::size_t column) {
  long balance = 0;
  for (const SampleRow& row : rows) {
    const std::string& text = row.at(column).text;
    if (kind_of(text) != CellKind::missing) balance += starts_like_number(text) ? 1 : -1;
  }
  return balance > 0;
}

/// pandas names columns 0, 1, 2, ..., and those may be an object's values too.
bool is_counting_header(const Table& table, std::size_t first) {
  const auto cells = std::span(table.first().cells).subspan(first);
  std::size_t counting = 0;
  while (counting < cells.size() && cells[counting].text == std::to_string(counting)) ++counting;
  const auto body = table.sample().subspan(1);
  const std::size_t last = table.width() - 1;
  if (counting + 1 == cells.size() && kind_of(cells.back().text) == CellKind::word) {
    return counting > 0 && (counting > 3 || mostly_numbers(body, last));
  }
  if (counting < cells.size()) return false;
  if (first > 0 || counting > 3 || !mostly_numbers(body, last)) return true;
  table.fail_unsure_header("0, 1, ...", "is an object, or the header that pandas writes");
}

/// A header has words where the columns below it have numbers.
bool has_data_header(const Table& table) {
  const auto& cells = table.first().cells;
  const auto body = table.sample().subspan(1);
  const auto names_a_column = [](Cell cell) { return names_classes(cell.text); };
  if (body.empty()) return table.sample().front().values == 0;
  if (names_ids(cells.front().text) || names_a_column(cells.back())) return true;
  if (is_counting_header(table, cells.front().text.empty() ? 1 : 0)) return true;
  std::size_t words = 0;
  std::size_t numbers = 0;
  std::string_view word;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    const Cell cell = cells[column];
    if (!mostly_numbers(body, column) || kind_of(cell.text) == CellKind::missing) continue;
    if (starts_like_number(cell.text) && (!cell.quoted || body.front().at(column).quoted)) {
      ++numbers;
    } else {
      ++words;
      word = cell.text;
    }
  }
  if (numbers == 0 || words == 0) return numbers == 0;
  if (words > 1 && words >= numbers) return true;
  table.fail_unsure_header(word, "stands among numbers, as a name or by a slip");
}

bool has_data_ids(const Table& table, bool header, const DataReadOptions& options) {
  const std::string heading = header ? lowered(trimmed(table.first().cells.front().text)) : "x1";
  const auto is_first = [&](const std::string& wanted) {
    return wanted == "1" || lowered(wanted) == heading;
  };
  if (std::ranges::count(table.labels(), 0) > 0) return false;
  if (header && heading.empty()) return table.width() > 1;
  if (table.width() < (options.labels ? 2 : 3) || (options.label && is_first(*options.label)) ||
      std::ranges::any_of(options.features, is_first)) {
    return false;
  }
  const auto body = table.sample().subspan(header ? 1 : 0);
  const auto is_measured = [](const SampleRow& row) {
    return is_value(kind_of(row.at(0).text)) && !is_digits(row.at(0).text);
  };
  if (names_ids(heading)) return heading.ends_with("id") || std::ranges::none_of(body, is_measured);
  const auto is_number = [](const SampleRow& row) { return is_value(kind_of(row.at(0).text)); };
  const auto is_name = [](const SampleRow& row) {
    return starts_with_letter(row.at(0).text) && kind_of(row.at(0).text) == CellKind::word;
  };
  return body.size() > 1 && first_cells_differ(body) && std::ranges::none_of(body, is_number) &&
         std::ranges::any_of(body, is_name);
}

}  // namespace

DataFile data_from_table(Table& table, const DataReadOptions& options) {
  const TableLayout& layout = table.layout();
  const bool header = layout.header ? *layout.header : has_data_header(table);
  const bool ids = layout.ids ? *layout.ids : has_data_ids(table, header, options);
  Input& input = table.input();
  if (header) check_long_header(table, ids);
  std::optional<LabelFile> labels;
  if (options.labels) labels.emplace(*options.labels, input, options.layout.encoding);
  DataColumns columns{
      .names = table.begin(header, ids), .ids = ids, .may_be_ids = !ids && !layout.ids};
  columns.header_is_unsure = columns.names.empty() && !layout.header;
  columns.names.resize(table.width());
  columns.unused = table.unused();
  columns.declared_labels = labels ? std::vector{table.width()} : table.labels();
  if (labels) columns.names.emplace_back("labels");
  DataRows rows(input, options, std::move(columns));
  LabelledRows source(table, labels ? &*labels : nullptr);
  while (const Row* row = source.next()) {
    rows.add(row->line, row->cells, table.has_ids() ? std::optional(row->id.text) : std::nullopt);
    if (!row->has_line_end && !row->cells.back().quoted) rows.doubt_last_cell();
  }
  return std::move(rows).finish();
}

}  // namespace overfit::reading
