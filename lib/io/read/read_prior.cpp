#include "overfit/io/read_prior.hpp"

#include <optional>

#include "bounds/conditions.hpp"
#include "exact/quote.hpp"
#include "io/read/frame_table.hpp"
#include "io/read/prior_layout.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace reading {
namespace {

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
  const std::optional<Rational> mass = mass_value(entry.mass);
  if (!mass) input.fail(entry.line, cell_note("not_a_number", entry.mass, "is not a number"));
  if (*mass < 0)
    input.fail(entry.line,
               {"negative_mass", "the mass {text} is negative", {{"text", quote(entry.mass)}}});
  return *mass;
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
    input.doubt(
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
    return {Prior::from_masses(matrix, masses), input.conclude(sizes), input.found};
  } catch (const InputError& error) {
    input.fail(error.note());
  }
}

}  // namespace
}  // namespace reading

PriorFile read_prior(std::istream& in, const std::string& name, const ErrorMatrix& matrix,
                     const PriorReadOptions& options) {
  reading::Source source(in, name, options.run, options.encoding);
  const reading::MassPlaces places = reading::mass_places(matrix);
  return reading::prior_in(
      source, reading::masses_in_file(source, places, matrix.column_map().size()), places, matrix);
}

PriorFile read_prior(const Frame& frame, const ErrorMatrix& matrix,
                     const PriorReadOptions& options) {
  reading::Input input(frame.title, options.run);
  reading::FrameTable table(input, frame, {});
  const reading::MassPlaces places = reading::mass_places(matrix);
  return reading::prior_in(input, reading::masses_in_frame(table, places), places, matrix);
}

PriorFile read_prior(const std::string& path, const ErrorMatrix& matrix,
                     const PriorReadOptions& options) {
  std::ifstream file = reading::open_file(path);
  return read_prior(file, path, matrix, options);
}

}  // namespace overfit
