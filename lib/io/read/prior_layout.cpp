#include "io/read/prior_layout.hpp"

#include <algorithm>
#include <span>

#include "io/read/json_table.hpp"
#include "io/read/open_table.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::reading {
namespace {

struct MassRow {
  long line;
  bool after_gap;
  std::vector<std::string> cells;
};
using MassRows = std::span<const MassRow>;

/// The rows, without the empty columns at either side.
std::vector<MassRow> mass_rows(Source& source, std::size_t columns) {
  std::vector<MassRow> rows;
  const auto add = [&](const Row& row, bool after_gap) {
    if (!row.flaw.empty()) source.fail(row.line, {"bad_quotes", row.flaw});
    if (rows.size() > columns + Sample::max_rows) {
      source.fail(row.line, {"mass_count",
                             "more masses than the {columns}",
                             {{"columns", counted(columns, "column")}}});
    }
    rows.push_back({row.line, after_gap});
    for (const Cell& cell : row.cells) rows.back().cells.push_back(source.keep(cell.text));
  };
  if (source.is_npy() || looks_like_json(source, 0)) {
    const auto table = open_table(source, {});
    table->begin(false, false);
    while (const Row* row = table->next()) add(*row, false);
    return rows;
  }
  const Sample sample = take_sample(source, {}, 0);
  Tokeniser tokeniser(source, sample.width == 1 ? blanks : sample.separator);
  source.stream();
  Row row;
  for (long gaps = 0; tokeniser.next(row); gaps = tokeniser.empty_rows()) {
    if (!row.cells.front().text.starts_with("sep=")) add(row, tokeniser.empty_rows() > gaps);
  }
  std::size_t margin = Tokeniser::max_cells;
  for (MassRow& one : rows) {
    while (one.cells.size() > 1 && one.cells.back().empty()) one.cells.pop_back();
    const auto start = std::find_if_not(one.cells.begin(), one.cells.end() - 1,
                                        [](const std::string& cell) { return cell.empty(); });
    margin = std::min<std::size_t>(margin, start - one.cells.begin());
  }
  for (MassRow& one : rows)
    one.cells.erase(one.cells.begin(), one.cells.begin() + static_cast<long>(margin));
  return rows;
}

bool is_mass(const std::string& text) { return mass_value(text).has_value(); }

bool is_mass_heading(const std::string& text) {
  return starts_with_letter(text) && kind_of(text) == CellKind::word;
}

/// The last row, under the row of its names if there is one. A first cell may name the row itself.
std::optional<std::vector<MassEntry>> masses_in_a_row(MassRows rows, const MassPlaces& places) {
  const std::vector<std::string>& last = rows.back().cells;
  const bool below = rows.size() > 1 && rows.end()[-2].cells.size() == last.size();
  const std::vector<std::string>& above = rows[rows.size() - (below ? 2 : 1)].cells;
  const auto is_name = [&](const std::string& text) {
    return places.contains(std::string(unguarded(text, false)));
  };
  const auto has_mass = [](const MassRow& row) { return is_mass(row.cells.back()); };
  if (last.size() == 1 || std::ranges::any_of(rows.first(rows.size() - (below ? 2 : 1)), has_mass))
    return std::nullopt;
  const std::size_t first =
      below && !is_name(above[0]) && (above[0].empty() || !is_mass(last[0])) ? 1 : 0;
  if (!std::all_of(last.begin() + 1, last.end(), is_mass)) return std::nullopt;
  if (last.size() == 2 && !below && (is_name(last[0]) || is_mass_heading(last[0])))
    return std::nullopt;
  if (last.size() == 2 && below &&
      !(is_name(above[0]) && is_name(above[1]) && is_mass_heading(above[1])))
    return std::nullopt;
  if (below && std::none_of(above.begin() + 1, above.end(), is_name)) return std::nullopt;
  std::vector<MassEntry> entries;
  for (std::size_t at = first; at < last.size(); ++at) {
    entries.push_back(
        {rows.back().line, below ? std::optional(above[at]) : std::nullopt, last[at]});
  }
  return entries;
}

/// Where the last row has one name and one number beside an index, keeps just their two columns.
void keep_names_and_masses(std::vector<MassRow>& rows, const MassPlaces& places) {
  const std::vector<std::string>& last = rows.back().cells;
  std::vector<std::size_t> names;
  std::vector<std::size_t> masses;
  for (std::size_t at = 0; at < last.size(); ++at) {
    if (is_mass(last[at])) masses.push_back(at);
    if (!is_mass(last[at]) && places.contains(last[at])) names.push_back(at);
  }
  if (masses.size() == 2 && masses[0] == 0 && is_digits(last[0])) masses.erase(masses.begin());
  if (names.size() != 1 || masses.size() != 1 || (last.size() == 2 && names[0] == 0)) return;
  for (MassRow& row : rows) {
    if (row.cells.size() == 1 && !is_mass(row.cells[0])) continue;
    row.cells.resize(std::max({row.cells.size(), names[0] + 1, masses[0] + 1}));
    row.cells = {row.cells[names[0]], row.cells[masses[0]]};
  }
}

/// Without the titles and the header above them, and a sum below them.
MassRows mass_body(MassRows rows, const MassPlaces& places, std::size_t columns) {
  const auto is_named = [&](const MassRow& row) {
    // A name alone has lost its mass, unless it heads bare masses.
    const bool alone = row.cells.size() == 1 && rows.back().cells.size() > 1;
    return std::any_of(row.cells.begin(), row.cells.end() - (alone ? 0 : 1),
                       [&](const std::string& cell) { return places.contains(cell); });
  };
  if (rows.size() > 1 && names_totals(rows.back().cells.front()) && !is_named(rows.back()))
    rows = rows.first(rows.size() - 1);
  while (!rows.empty() && !is_named(rows.front())) {
    const std::vector<std::string>& cells = rows.front().cells;
    const bool words =
        !is_mass(cells.back()) && (is_mass_heading(cells.back()) || is_mass_heading(cells.front()));
    const bool title = rows.size() > 1 && is_mass_heading(cells.front()) &&
                       mass_value(cells.back()).value_or(2) > 1 &&
                       (rows[1].after_gap || !is_mass(rows[1].cells.back()) ||
                        cells.size() != rows.back().cells.size());
    // pandas calls a nameless column 0.
    const bool numbered = cells.back() == "0" &&
                          (cells.size() == 1 ? rows.size() == columns + 1 : cells.front().empty());
    if (!words && !title && !numbered) break;
    rows = rows.subspan(1);
  }
  return rows;
}

/// Whether the first cells are 0, 1, 2, ... or 1, 2, 3, ...
bool are_numbered(MassRows rows) {
  long next = rows.front().cells.front() == "0" ? 0 : 1;
  return std::ranges::all_of(
      rows, [&](const MassRow& row) { return row.cells.front() == std::to_string(next++); });
}

}  // namespace

std::optional<Rational> mass_value(std::string_view text) {
  const bool percent = text.ends_with('%');
  std::string number(trimmed(text.substr(0, text.size() - (percent ? 1 : 0))));
  // No mass is above 1, so a comma after one digit can only be a decimal one.
  if (const std::size_t comma = number.find(','); comma != number.npos && (comma == 1 || percent))
    number[comma] = '.';
  try {
    return parse_rational(number) / (percent ? 100 : 1);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::vector<MassEntry> masses_in_file(Source& source, const MassPlaces& places,
                                      std::size_t columns) {
  std::vector<MassRow> all = mass_rows(source, columns);
  if (all.empty()) return {};
  if (auto entries = masses_in_a_row(all, places)) return std::move(*entries);
  keep_names_and_masses(all, places);
  const MassRows rows = mass_body(all, places, columns);
  if (rows.empty()) return {};
  const std::size_t width = rows.front().cells.size();
  const auto is_index = [](const MassRow& row) { return is_digits(row.cells.front()); };
  if (width > 3 || (width == 3 && !std::ranges::all_of(rows, is_index))) {
    source.fail(rows.front().line, {"ragged_row",
                                    "{cells} cells; a row holds a mass, or a name and a mass",
                                    {{"cells", width}}});
  }
  const auto is_name = [&](const MassRow& row) { return places.contains(row.cells.front()); };
  const bool in_order =
      width == 1 || (width == 2 && are_numbered(rows) && !std::ranges::all_of(rows, is_name));
  std::vector<MassEntry> entries;
  for (const MassRow& row : rows) {
    if (row.cells.size() != width) {
      source.fail(row.line, {"ragged_row",
                             "{cells}, where the first row has {width}",
                             {{"cells", counted(row.cells.size(), "cell")}, {"width", width}}});
    }
    entries.push_back({row.line, in_order ? std::nullopt : std::optional(row.cells[width - 2]),
                       row.cells.back()});
  }
  return entries;
}

std::vector<MassEntry> masses_in_frame(Table& table, const MassPlaces& places) {
  table.begin(*table.layout().header, false);
  std::vector<MassEntry> entries;
  bool counts = true;
  std::size_t known = 0;
  while (const Row* row = table.next()) {
    const std::string name(table.width() > 1 ? row->cells[table.width() - 2].text : table.id());
    counts = counts && (name.empty() || name == std::to_string(entries.size()));
    known += places.count(name);
    entries.push_back({row->line, name, std::string(row->cells.back().text)});
  }
  if (table.width() == 1 && counts && known < places.size()) {
    for (MassEntry& entry : entries) entry.name.reset();
  }
  return entries;
}

}  // namespace overfit::reading
