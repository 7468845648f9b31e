// A prior's masses. The matrix has the names, so they tell which cells are headings.
#include <algorithm>
#include <optional>
#include <span>
#include <unordered_map>

#include "bounds/conditions.hpp"
#include "io/read/table.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace reading {
namespace {

struct MassRow {
  long line;
  std::vector<std::string> cells;
};
using MassRows = std::span<const MassRow>;

/// A title may end in a year, but no mass is above this, even in percent.
constexpr long largest_mass = 100;

/// The value of "0.25", "0,25", "1/4" or "25%".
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

bool is_mass(const std::string& text) { return mass_value(text).has_value(); }

/// The place of each name among the columns as they were given.
class MassPlaces {
 public:
  explicit MassPlaces(const ErrorMatrix& matrix) {
    const std::vector<std::size_t>& columns = matrix.column_map();
    for (std::size_t given = 0; given < columns.size(); ++given) {
      auto& place = places_.try_emplace(composed(matrix.given_name(given)), given).first->second;
      if (place && columns[*place] != columns[given]) place.reset();
    }
  }

  [[nodiscard]] bool has(const std::string& name) const { return places_.contains(key(name)); }

  [[nodiscard]] std::size_t of(const std::string& name, const Input& input, long line) const {
    if (!has(name)) input.fail(line, cell_note("no_column", name, "is no column of the matrix"));
    if (const auto place = places_.at(key(name))) return *place;
    input.fail(line, cell_note("repeated_column", name, "names several columns; give bare masses"));
  }

 private:
  static std::string key(const std::string& name) { return composed(unguarded(name, false)); }

  /// Absent for a name that different columns bear.
  std::unordered_map<std::string, std::optional<std::size_t>> places_;
};

/// All rows, with the names of the columns as the first if the format has them apart.
std::vector<MassRow> mass_rows(Table& table, std::size_t columns) {
  Input& input = table.input();
  const std::vector<std::string> names =
      table.begin({.header = table.shape().layout.header == true});
  std::vector<MassRow> rows;
  if (table.has_names()) rows.push_back({1, names});
  while (const Row* row = table.next()) {
    if (rows.size() > columns + sampled_rows)
      input.fail(row->line, {"mass_count", "more masses than the matrix has columns"});
    MassRow& kept = rows.emplace_back(MassRow{row->line});
    if (table.has_ids() && table.width() == 1) kept.cells.push_back(input.keep(table.id()));
    for (const Cell cell : row->cells) kept.cells.push_back(input.keep(cell.text));
  }
  if (rows.size() > 1)
    rows[0].cells.insert(rows[0].cells.begin(), rows[1].cells.size() - rows[0].cells.size(), "");
  return rows;
}

// The masses are given as a row for each, with its name as a second cell if the file has names.

/// The last row, under the row of its names if there is one. A first cell may name the row itself.
/// Empty if the masses do not stand so.
std::vector<MassRow> masses_in_a_row(MassRows rows, const MassPlaces& places) {
  const auto& [line, last] = rows.back();
  if (last.size() == 1 || !std::all_of(last.begin() + 1, last.end(), is_mass)) return {};
  std::vector<MassRow> masses;
  if (rows.size() == 1) {
    if (last.size() == 2 && (places.has(last[0]) || !is_mass(last[0]))) return {};
    for (const std::string& mass : last) masses.push_back({line, {mass}});
    return masses;
  }
  const std::vector<std::string>& above = rows.end()[-2].cells;
  const auto is_name = [&](const std::string& text) { return places.has(text); };
  const bool has_stub = !is_name(above[0]) && (above[0].empty() || !is_mass(last[0]));
  const bool are_names = last.size() > 2
                             ? std::any_of(above.begin() + 1, above.end(), is_name)
                             : is_name(above[0]) && is_name(above[1]) && !is_mass(above[1]);
  if (!are_names || (rows.size() > 2 && is_mass(rows.end()[-3].cells.back()))) return {};
  for (std::size_t at = has_stub ? 1 : 0; at < last.size(); ++at)
    masses.push_back({line, {last[at], above[at]}});
  return masses;
}

/// Without names, both are the cell of the mass.
struct MassCells {
  std::size_t mass;
  std::size_t name;
};

/// The mass is the last number. The name is a word that the matrix has, or else the cell before.
MassCells mass_cells(const Input& input, const MassRow& row, const MassPlaces& places) {
  const std::vector<std::string>& cells = row.cells;
  const auto number = std::find_if(cells.rbegin(), cells.rend(), is_mass);
  const std::size_t mass = (number == cells.rend() ? cells.size() : cells.rend() - number) - 1;
  std::size_t name = std::max<std::size_t>(mass, 1) - 1;
  for (std::size_t at = cells.size(); at-- > 0;) {
    if (places.has(cells[at]) && !is_mass(cells[at])) name = at;
    // Beside the masses, only an index and a name that is a number may be numbers.
    if (at != mass && is_mass(cells[at]) && !is_digits(cells[at]) && !places.has(cells[at]))
      input.fail(row.line, {"ragged_row", "a row holds a mass, or a name and a mass"});
  }
  return {mass, name};
}

/// The rows under any titles and headers. The last shows which cells to take.
std::vector<MassRow> masses_in_a_column(const Input& input, MassRows rows, const MassPlaces& places,
                                        std::size_t columns) {
  if (rows.size() > 1 && names_totals(rows.back().cells[0]) && !places.has(rows.back().cells[0]))
    rows = rows.first(rows.size() - 1);
  const MassCells at = mass_cells(input, rows.back(), places);

  const auto is_heading = [&](const MassRow& row) {
    if (at.name != at.mass && places.has(row.cells[at.name])) return false;
    // pandas calls a nameless column 0.
    if (row.cells[at.mass] == "0")
      return at.name == at.mass ? rows.size() == columns + 1 : row.cells[at.name].empty();
    const std::optional<Rational> value = mass_value(row.cells[at.mass]);
    return std::ranges::any_of(row.cells, starts_with_letter) && (!value || *value > largest_mass);
  };
  while (!rows.empty() && is_heading(rows.front())) rows = rows.subspan(1);

  std::vector<std::string> names;
  for (const MassRow& row : rows) names.push_back(row.cells[at.name]);
  // An index that counts the rows holds names only if the matrix has such names.
  const bool are_known = std::ranges::all_of(names, [&](auto& text) { return places.has(text); });
  const bool are_named = at.name != at.mass && (are_known || !counts_rows(names));
  std::vector<MassRow> masses;
  for (const MassRow& row : rows) {
    masses.push_back({row.line, {row.cells[at.mass]}});
    if (are_named) masses.back().cells.push_back(row.cells[at.name]);
  }
  return masses;
}

Prior prior_in(Table& table, const ErrorMatrix& matrix) {
  Input& input = table.input();
  const std::size_t columns = matrix.column_map().size();
  const MassPlaces places(matrix);
  const std::vector<MassRow> rows = mass_rows(table, columns);
  std::vector<MassRow> entries;
  if (table.width() > 1) entries = masses_in_a_row(rows, places);
  if (entries.empty()) entries = masses_in_a_column(input, rows, places, columns);
  const bool named = !entries.empty() && entries.front().cells.size() > 1;
  if (!named && entries.size() != columns) {
    input.fail({"mass_count",
                "there are {masses} masses for {columns}",
                {{"masses", entries.size()}, {"columns", counted(columns, "column")}}});
  }
  std::vector<Rational> masses(columns);
  std::vector<bool> seen(columns);
  Rational sum;
  for (std::size_t at = 0; at < entries.size(); ++at) {
    const auto& [line, cells] = entries[at];
    const std::size_t place = named ? places.of(cells[1], input, line) : at;
    const std::optional<Rational> mass = mass_value(cells[0]);
    if (seen[place]) input.fail(line, cell_note("second_mass", cells[1], "has a second mass"));
    if (!mass) input.fail(line, cell_note("not_a_number", cells[0], "is not a number"));
    if (*mass < 0) input.fail(line, cell_note("negative_mass", cells[0], "is negative"));
    seen[place] = true;
    sum += masses[place] = *mass;
  }
  input.phrases = {named ? "by name" : "in order"};
  if (entries.size() < columns) input.phrases.emplace_back("the others have the mass 0");
  if (sum > 1 && sum - 1 <= ratio(1, 1'000'000'000'000)) {
    input.remark({"masses_scaled",
                  "the masses sum to {excess} above 1, and were divided by their sum",
                  {{"excess", to_decimal(sum - 1, 2)}}});
    for (Rational& mass : masses) mass /= sum;
    sum = 1;
  }
  const Note sizes("prior_read", "masses for {masses} of {columns}, with the sum {sum}",
                   {{"masses", entries.size()},
                    {"columns", counted(columns, "column")},
                    {"sum", brief_text(sum)}});
  try {
    Prior prior = Prior::from_masses(matrix, masses);
    // The names and the number of the masses leave no doubt about the rows.
    input.conclude(sizes, true);
    return prior;
  } catch (const InputError& error) {
    input.fail(error.note());
  }
}

}  // namespace
}  // namespace reading

Prior read_prior(std::istream& in, const std::string& name, const ErrorMatrix& matrix,
                 const ReadOptions& options, const RunControl& run) {
  reading::Source source(in, name, run, options.layout.encoding);
  return reading::prior_in(*reading::open_table(source, {}), matrix);
}

Prior read_prior(const Frame& frame, const ErrorMatrix& matrix, const RunControl& run) {
  reading::Input input(frame.title, run);
  return reading::prior_in(*reading::open_frame(input, frame, {}), matrix);
}

}  // namespace overfit
