#include "io/read/table_start.hpp"

#include <algorithm>

#include "io/read/tokeniser.hpp"

namespace overfit::reading {
namespace {

/// Has fewer numbers than words, whichever separator it was typed with.
bool reads_as_prose(const SampleRow& row) {
  long balance = 0;
  for (const SampleCell& cell : row.cells) {
    for (std::string_view rest = cell.text; !rest.empty();) {
      const std::string_view token = rest.substr(0, rest.find_first_of(",;| \t"));
      if (is_value(kind_of(token))) {
        --balance;
      } else if (!token.empty() && !is_digit(token[0]) && kind_of(token) == CellKind::word) {
        ++balance;
      }
      rest.remove_prefix(std::min(token.size() + 1, rest.size()));
    }
  }
  return balance > 0;
}

/// The first row that has the table's width, and more than half of its cells.
std::size_t first_full_row(const Sample& sample) {
  std::size_t filled = 0;
  std::size_t extent = 0;
  for (const SampleRow& row : sample.rows) {
    if (row.width != sample.width) continue;
    filled = std::max(filled, row.filled);
    extent = std::max(extent, row.extent);
  }
  const auto full = [&](const SampleRow& row) {
    const bool corner = row.at(0).text.empty() && row.extent == extent;
    return row.extent <= sample.width && row.width >= extent && (corner || 2 * row.filled > filled);
  };
  const auto found = std::ranges::find_if(sample.rows, full);
  return found == sample.rows.end() ? 0 : found - sample.rows.begin();
}

bool is_short_header(const Sample& sample, std::size_t index, const TableLayout& layout) {
  const SampleRow& row = sample.rows[index];
  const auto body = std::span(sample.rows).subspan(index + 1);
  if (body.empty() || row.width + 1 != sample.width || row.extent != row.width ||
      layout.header == false || layout.ids == false) {
    return false;
  }
  if (std::ranges::none_of(body, [&](const auto& r) { return r.extent == sample.width; })) {
    return false;
  }
  if (layout.header == true && layout.ids == true) return true;
  if (body.front().after_gap || (row.values > 0 && !row.at(0).quoted)) return false;
  const auto named = [](const SampleRow& r) {
    return r.at(0).quoted || kind_of(r.at(0).text) == CellKind::word;
  };
  const bool numbered = first_cells_count(body) && !is_bit(kind_of(body.back().at(0).text));
  return layout.ids == true || numbered ||
         (first_cells_differ(body) && std::ranges::all_of(body, named));
}

bool is_title(const Sample& sample, std::size_t index) {
  const SampleRow& row = sample.rows[index];
  if (!reads_as_prose(row)) return false;
  if (sample.rows[index + 1].after_gap || sample.width == 1) return true;
  if (row.width + 1 == sample.width) return false;
  return sample.separator == blanks || row.width == 1;
}

}  // namespace

TableStart find_table_start(const Sample& sample, const TableLayout& layout) {
  if (layout.skip) return {0, is_short_header(sample, 0, layout)};
  const std::size_t full = first_full_row(sample);
  const bool words = sample.rows[full].values == 0;
  const bool above_numbers = full + 1 < sample.rows.size() && sample.rows[full + 1].values > 0;
  const bool short_header =
      full > 0 && !(words && above_numbers) && is_short_header(sample, full - 1, layout);
  if (short_header) return {full - 1, true};
  // Whatever stands above a header is no row of the table.
  if (words && layout.header != false && reads_as_prose(sample.rows[full])) return {full};
  std::size_t row = 0;
  while (row < full && is_title(sample, row)) ++row;
  return {row};
}

}  // namespace overfit::reading
