// A prior's masses. The matrix has the names, so they tell which cells are headings.
#include <algorithm>
#include <optional>
#include <span>
#include <unordered_map>

#include "bounds/conditions.hpp"
#include "exact/quote.hpp"
#include "io/read/names.hpp"
#include "io/read/table.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace reading {
namespace {

/// The place of each name among the columns as they were given; absent for one that several bear.
using MassPlaces = std::unordered_map<std::string, std::optional<std::size_t>>;

/// All entries have a name, or none has.
struct MassEntry {
  long line;
  std::optional<std::string> name;
  std::string mass;
};

struct MassRow {
  long line;
  std::vector<std::string> cells;
};
using MassRows = std::span<const MassRow>;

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

std::string name_key(const std::string& text) { return composed(unguarded(text, false)); }

MassPlaces mass_places(const ErrorMatrix& matrix) {
  MassPlaces places;
  const std::vector<std::size_t>& columns = matrix.column_map();
  for (std::size_t given = 0; given < columns.size(); ++given) {
    const auto [entry, is_new] = places.try_emplace(composed(matrix.given_name(given)), given);
    if (!is_new && entry->second && columns[*entry->second] != columns[given])
      entry->second.reset();
  }
  return places;
}

/// All rows, with the names of the columns as the first if the format has them apart.
std::vector<MassRow> mass_rows(Table& table, std::size_t columns) {
  Input& input = table.input();
  const std::vector<std::string> names =
      table.begin({.header = table.shape().layout.header == true});
  std::vector<MassRow> rows;
  if (table.has_names()) rows.push_back({1, names});
  while (const Row* row = table.next()) {
    if (rows.size() > columns + sampled_rows) {
      input.fail(row->line, {"mass_count",
                             "more masses than the {columns}",
                             {{"columns", counted(columns, "column")}}});
    }
    MassRow& kept = rows.emplace_back(MassRow{row->line});
    if (table.has_ids() && table.width() == 1) kept.cells.push_back(input.keep(table.id()));
    for (const Cell cell : row->cells) kept.cells.push_back(input.keep(cell.text));
  }
  if (rows.size() > 1)
    rows[0].cells.insert(rows[0].cells.begin(), rows[1].cells.size() - rows[0].cells.size(), "");
  return rows;
}

/// The last row, under the row of its names if there is one. A first cell may name the row itself.
std::optional<std::vector<MassEntry>> masses_in_a_row(MassRows rows, const MassPlaces& places) {
  const std::vector<std::string>& last = rows.back().cells;
  const auto is_name = [&](const std::string& text) { return places.contains(name_key(text)); };
  if (last.size() == 1 || !std::all_of(last.begin() + 1, last.end(), is_mass)) return std::nullopt;
  std::vector<MassEntry> entries;
  if (rows.size() == 1) {
    if (last.size() == 2 && (is_name(last[0]) || !is_mass(last[0]))) return std::nullopt;
    for (const std::string& mass : last) entries.push_back({rows.back().line, {}, mass});
    return entries;
  }
  const std::vector<std::string>& above = rows.end()[-2].cells;
  const bool has_stub = !is_name(above[0]) && (above[0].empty() || !is_mass(last[0]));
  const bool are_names = last.size() > 2
                             ? std::any_of(above.begin() + 1, above.end(), is_name)
                             : is_name(above[0]) && is_name(above[1]) && !is_mass(above[1]);
  if (!are_names || (rows.size() > 2 && is_mass(rows.end()[-3].cells.back()))) return std::nullopt;
  for (std::size_t at = has_stub ? 1 : 0; at < last.size(); ++at)
    entries.push_back({rows.back().line, above[at], last[at]});
  return entries;
}

std::vector<MassEntry> masses_in_a_column(const Input& input, MassRows rows,
                                          const MassPlaces& places, std::size_t columns) {
  const auto is_name = [&](const std::string& text) { return places.contains(name_key(text)); };
  if (rows.size() > 1 && names_totals(rows.back().cells.front()) &&
      !is_name(rows.back().cells.front()))
    rows = rows.first(rows.size() - 1);
  const std::vector<std::string>& last = rows.back().cells;
  std::vector<std::size_t> numbers;
  for (std::size_t at = 0; at < last.size(); ++at) {
    if (is_mass(last[at])) numbers.push_back(at);
  }
  const std::size_t mass = numbers.empty() ? last.size() - 1 : numbers.back();
  // Beside the masses, only an index and a name that is a number may be numbers.
  if (numbers.size() > 1 && !is_digits(last[numbers.end()[-2]]) &&
      !is_name(last[numbers.end()[-2]])) {
    input.fail(rows.back().line,
               {"ragged_row", "several numbers; a row holds a mass, or a name and a mass"});
  }
  const auto word =
      std::ranges::find_if(last, [&](auto& text) { return is_name(text) && !is_mass(text); });
  const std::size_t name =
      word != last.end() ? word - last.begin() : std::max<std::size_t>(mass, 1) - 1;

  const auto is_heading = [&](const MassRow& row) {
    if (name != mass && is_name(row.cells[name])) return false;
    // pandas calls a nameless column 0, and a title may end in a year.
    if (row.cells[mass] == "0")
      return name == mass ? rows.size() == columns + 1 : row.cells[name].empty();
    return std::ranges::any_of(row.cells, starts_with_letter) &&
           mass_value(row.cells[mass]).value_or(101) > 100;
  };
  while (!rows.empty() && is_heading(rows.front())) rows = rows.subspan(1);

  // An index that counts the rows holds names only if the matrix has such names.
  const long start = !rows.empty() && rows.front().cells[name] == "0" ? 0 : 1;
  const auto counts = [&](const MassRow& row) {
    return row.cells[name] == std::to_string(start + (&row - rows.data()));
  };
  const auto is_named = [&](const MassRow& row) { return is_name(row.cells[name]); };
  const bool in_order =
      name == mass || (std::ranges::all_of(rows, counts) && !std::ranges::all_of(rows, is_named));
  std::vector<MassEntry> entries;
  for (const MassRow& row : rows)
    entries.push_back(
        {row.line, in_order ? std::nullopt : std::optional(row.cells[name]), row.cells[mass]});
  return entries;
}

std::size_t place_of_name(const Input& input, const MassEntry& entry, const MassPlaces& places) {
  const auto found = places.find(name_key(*entry.name));
  if (found == places.end()) {
    input.fail(entry.line,
               {"no_column", "the matrix has no column {name}", {{"name", quote(*entry.name)}}});
  }
  if (!found->second) {
    input.fail(entry.line, {"repeated_column",
                            "several columns are named {name}; give bare masses in order",
                            {{"name", quote(*entry.name)}}});
  }
  return *found->second;
}

Rational mass_in(const Input& input, const MassEntry& entry) {
  const std::optional<Rational> mass = mass_value(entry.mass);
  if (!mass) input.fail(entry.line, cell_note("not_a_number", entry.mass, "is not a number"));
  if (*mass < 0)
    input.fail(entry.line,
               {"negative_mass", "the mass {text} is negative", {{"text", quote(entry.mass)}}});
  return *mass;
}

Prior prior_in(Table& table, const ErrorMatrix& matrix) {
  Input& input = table.input();
  const std::size_t columns = matrix.column_map().size();
  const MassPlaces places = mass_places(matrix);
  const std::vector<MassRow> rows = mass_rows(table, columns);
  const auto in_a_row = masses_in_a_row(rows, places);
  const std::vector<MassEntry> entries =
      in_a_row ? *in_a_row : masses_in_a_column(input, rows, places, columns);
  if (entries.empty()) input.fail({"no_rows", "there are no masses"});
  const bool named = entries.front().name.has_value();
  if (!named && entries.size() != columns) {
    input.fail({"mass_count",
                "there are {masses} masses for {columns}",
                {{"masses", entries.size()}, {"columns", counted(columns, "column")}}});
  }
  std::vector<Rational> masses(columns);
  std::vector<bool> seen(columns);
  Rational sum;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const std::size_t place = named ? place_of_name(input, entries[i], places) : i;
    if (seen[place])
      input.fail(entries[i].line,
                 {"second_mass", "a second mass for {name}", {{"name", quote(*entries[i].name)}}});
    seen[place] = true;
    masses[place] = mass_in(input, entries[i]);
    sum += masses[place];
  }
  input.phrases = {named ? "by name" : "in order"};
  if (entries.size() < columns) input.phrases.emplace_back("the others have the mass 0");
  if (sum > 1 && sum - 1 <= ratio(1, 1'000'000'000'000)) {
    input.remark(
        {"masses_scaled",
         "the masses sum to {excess} above 1, as rounded floats may, and were divided by their sum",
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
