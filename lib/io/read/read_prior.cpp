#include "overfit/io/read_prior.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "bounds/conditions.hpp"
#include "exact/quote.hpp"
#include "io/read/tokeniser.hpp"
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
    if (!row.flaw.empty()) source.fail(row.line, row.flaw);
    if (rows.size() > columns) {
      source.fail(row.line, fmt::format("more masses than the {}", counted(columns, "column")));
    }
    if (!rows.empty() && row.cells.size() != rows.front().cells.size()) {
      source.fail(row.line, fmt::format("{}, where the first row has {}",
                                        counted(row.cells.size(), "cell"), rows[0].cells.size()));
    }
    rows.push_back({row.line});
    for (const Cell& cell : row.cells) rows.back().cells.push_back(source.keep(cell.text));
  }
  if (rows.empty()) source.fail("there are no masses");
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
    source.fail(rows.front().line,
                fmt::format("{} cells; a row holds a mass, or a name and a mass", first.size()));
  }
  const bool header = is_mass_heading(first.back()) && !places.contains(first.front());
  for (std::size_t i = header ? 1 : 0; i < rows.size(); ++i) {
    entries.push_back({rows[i].line, std::nullopt, rows[i].cells.back()});
    if (first.size() == 2) entries.back().name = rows[i].cells.front();
  }
  return entries;
}

std::size_t place_of_name(const Source& source, const MassEntry& entry, const MassPlaces& places) {
  const auto found = places.find(std::string(unguarded(*entry.name, false)));
  if (found == places.end()) {
    source.fail(entry.line, fmt::format("the matrix has no column {}", quote(*entry.name)));
  }
  if (!found->second) {
    source.fail(entry.line, fmt::format("several columns are named {}; give bare masses in order",
                                        quote(*entry.name)));
  }
  return *found->second;
}

Rational mass_in(const Source& source, const MassEntry& entry) {
  // No mass is above 1, so a comma after a lone 0 or 1 can only be a decimal one.
  std::string text = entry.mass;
  if (text.starts_with("0,") || text.starts_with("1,")) text[1] = '.';
  Rational mass;
  try {
    mass = parse_rational(text);
  } catch (const InputError& error) {
    source.fail(entry.line, error.what());
  }
  if (mass < 0) source.fail(entry.line, fmt::format("the mass {} is negative", quote(entry.mass)));
  return mass;
}

PriorFile prior_in(Source& source, const ErrorMatrix& matrix) {
  const std::size_t columns = matrix.column_map().size();
  const MassPlaces places = mass_places(matrix);
  const std::vector<MassEntry> entries = mass_entries(source, mass_rows(source, columns), places);
  if (entries.empty()) source.fail("there are no masses");
  const bool named = entries.front().name.has_value();
  if (!named && entries.size() != columns) {
    source.fail(
        fmt::format("there are {} masses for {}", entries.size(), counted(columns, "column")));
  }
  std::vector<Rational> masses(columns);
  std::vector<bool> seen(columns);
  Rational sum;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const std::size_t place = named ? place_of_name(source, entries[i], places) : i;
    if (seen[place]) {
      source.fail(entries[i].line, fmt::format("a second mass for {}", quote(*entries[i].name)));
    }
    seen[place] = true;
    masses[place] = mass_in(source, entries[i]);
    sum += masses[place];
  }
  std::string note =
      fmt::format("{}: masses for {} of {}, {}, with the sum {}", source.name(), entries.size(),
                  counted(columns, "column"), named ? "by name" : "in order", brief_text(sum));
  if (entries.size() < columns) note += "; the others have the mass 0";
  try {
    return {Prior::from_masses(matrix, masses), {note}};
  } catch (const InputError& error) {
    source.fail(error.what());
  }
}

}  // namespace
}  // namespace reading

PriorFile read_prior(std::istream& in, const std::string& name, const ErrorMatrix& matrix,
                     const PriorReadOptions& options) {
  reading::Source source(in, name, options.run);
  return reading::prior_in(source, matrix);
}

PriorFile read_prior(const std::string& path, const ErrorMatrix& matrix,
                     const PriorReadOptions& options) {
  std::ifstream file = reading::open_file(path);
  return read_prior(file, path, matrix, options);
}

}  // namespace overfit
