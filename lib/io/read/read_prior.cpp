#include "overfit/io/read_prior.hpp"

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "bounds/conditions.hpp"
#include "exact/quote.hpp"
#include "io/read/frame_table.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace reading {
namespace {

struct MassRow {
  long line;
  std::vector<std::string> cells;
};

struct MassEntry {
  long line;
  std::optional<std::string> name;
  std::string mass;
};

char mass_separator(Source& source) {
  Line line;
  while (source.next(line)) {
    if (trimmed(line.text).empty() || is_comment(line.text)) continue;
    for (const char separator : {'\t', ';', ','}) {
      if (line.text.find(separator) != std::string_view::npos) return separator;
    }
    break;
  }
  return blanks;
}

std::vector<MassRow> mass_rows(Source& source, std::size_t columns) {
  Tokeniser tokeniser(source, mass_separator(source));
  source.rewind();
  source.stream();
  std::vector<MassRow> rows;
  for (Row row; tokeniser.next(row);) {
    if (!row.flaw.empty()) source.fail(row.line, {"bad_quotes", row.flaw});
    if (rows.size() > columns) {
      source.fail(row.line, {"mass_count",
                             "more masses than the {columns}",
                             {{"columns", counted(columns, "column")}}});
    }
    if (!rows.empty() && row.cells.size() != rows.front().cells.size()) {
      source.fail(row.line, {"ragged_row",
                             "{cells}, where the first row has {width}",
                             {{"cells", counted(row.cells.size(), "cell")},
                              {"width", rows[0].cells.size()}}});
    }
    rows.push_back({row.line});
    for (const Cell& cell : row.cells) rows.back().cells.push_back(source.keep(cell.text));
  }
  if (rows.empty()) source.fail({"no_rows", "there are no masses"});
  return rows;
}

/// The place of each name among the columns as they were given; absent for one that several bear.
using MassPlaces = std::unordered_map<std::string, std::optional<std::size_t>>;

MassPlaces mass_places(const ErrorMatrix& matrix) {
  MassPlaces places;
  const std::vector<std::size_t>& columns = matrix.column_map();
  for (std::size_t given = 0; given < columns.size(); ++given) {
    const auto [entry, is_new] = places.try_emplace(matrix.given_name(given), given);
    if (!is_new && entry->second && columns[*entry->second] != columns[given])
      entry->second.reset();
  }
  return places;
}

bool is_mass_heading(const std::string& text) {
  return starts_with_letter(text) && kind_of(text) == CellKind::word;
}

/// One row of masses, perhaps under their names.
bool lies_in_a_row(const std::vector<MassRow>& rows, const MassPlaces& places) {
  const std::vector<std::string>& first = rows.front().cells;
  if (rows.size() > 2 || first.size() == 1) return false;
  if (first.size() > 2) return true;
  if (rows.size() == 1) return !places.contains(first[0]) && !is_mass_heading(first[0]);
  return places.contains(first[0]) && places.contains(first[1]) && is_mass_heading(first[1]);
}

std::vector<MassEntry> mass_entries(const Source& source, const std::vector<MassRow>& rows,
                                    const MassPlaces& places) {
  const std::vector<std::string>& first = rows.front().cells;
  std::vector<MassEntry> entries;
  if (lies_in_a_row(rows, places)) {
    for (std::size_t i = 0; i < first.size(); ++i) {
      entries.push_back({rows.back().line, std::nullopt, rows.back().cells[i]});
      if (rows.size() == 2) entries.back().name = first[i];
    }
    return entries;
  }
  if (first.size() > 2) {
    source.fail(rows.front().line, {"ragged_row",
                                    "{cells} cells; a row holds a mass, or a name and a mass",
                                    {{"cells", first.size()}}});
  }
  const bool header = is_mass_heading(first.back()) && !places.contains(first.front());
  for (std::size_t i = header ? 1 : 0; i < rows.size(); ++i) {
    entries.push_back({rows[i].line, std::nullopt, rows[i].cells.back()});
    if (first.size() == 2) entries.back().name = rows[i].cells.front();
  }
  return entries;
}

std::vector<MassEntry> mass_entries(Input& input, const Frame& frame, const MassPlaces& places) {
  FrameTable table(input, frame, {});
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

std::size_t place_of_name(const Input& input, const MassEntry& entry, const MassPlaces& places) {
  const auto found = places.find(std::string(unguarded(*entry.name, false)));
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
  // No mass is above 1, so a comma after a lone 0 or 1 can only be a decimal one.
  std::string text = entry.mass;
  if (text.starts_with("0,") || text.starts_with("1,")) text[1] = '.';
  Rational mass;
  try {
    mass = parse_rational(text);
  } catch (const InputError& error) {
    input.fail(entry.line, error.note());
  }
  if (mass < 0)
    input.fail(entry.line,
               {"negative_mass", "the mass {text} is negative", {{"text", quote(entry.mass)}}});
  return mass;
}

PriorFile prior_in(Input& input, const std::vector<MassEntry>& entries, const MassPlaces& places,
                   const ErrorMatrix& matrix) {
  const std::size_t columns = matrix.column_map().size();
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
    if (seen[place]) {
      input.fail(entries[i].line,
                 {"second_mass", "a second mass for {name}", {{"name", quote(*entries[i].name)}}});
    }
    seen[place] = true;
    masses[place] = mass_in(input, entries[i]);
    sum += masses[place];
  }
  input.phrases = {named ? "by name" : "in order"};
  if (entries.size() < columns) input.phrases.emplace_back("the others have the mass 0");
  const Note sizes("prior_read", "masses for {masses} of {columns}, with the sum {sum}",
                   {{"masses", entries.size()},
                    {"columns", counted(columns, "column")},
                    {"sum", brief_text(sum)}});
  try {
    return {Prior::from_masses(matrix, masses), input.conclude(sizes), input.found};
  } catch (const InputError& error) {
    input.fail(error.note());
  }
}

}  // namespace
}  // namespace reading

PriorFile read_prior(std::istream& in, const std::string& name, const ErrorMatrix& matrix,
                     const PriorReadOptions& options) {
  reading::Source source(in, name, options.run);
  const reading::MassPlaces places = reading::mass_places(matrix);
  const auto rows = reading::mass_rows(source, matrix.column_map().size());
  return reading::prior_in(source, reading::mass_entries(source, rows, places), places, matrix);
}

PriorFile read_prior(const Frame& frame, const ErrorMatrix& matrix,
                     const PriorReadOptions& options) {
  reading::Input input(frame.title, options.run);
  const reading::MassPlaces places = reading::mass_places(matrix);
  return reading::prior_in(input, reading::mass_entries(input, frame, places), places, matrix);
}

PriorFile read_prior(const std::string& path, const ErrorMatrix& matrix,
                     const PriorReadOptions& options) {
  std::ifstream file = reading::open_file(path);
  return read_prior(file, path, matrix, options);
}

}  // namespace overfit
