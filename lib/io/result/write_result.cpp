#include <sstream>

#include <optional>
#include "analysis/partial_law.hpp"
#include "analysis/quantities.hpp"
#include "analysis/strongest_law.hpp"
#include "core/bits.hpp"
#include "core/laws.hpp"
#include "exact/unicode.hpp"
#include "io/result/result_format.hpp"
#include "io/save.hpp"
#include "overfit/io/saved_result.hpp"

namespace overfit {
namespace {

/// JSON holds only UTF-8, so any other name is kept as a list of its bytes.
Json saved_name(const std::string& name) {
  try {
    static_cast<void>(Json(name).dump());
    return name;
  } catch (const Json::type_error&) {
    return std::vector<unsigned char>(name.begin(), name.end());
  }
}

Json saved_names(const std::vector<std::string>& names) {
  Json saved = Json::array();
  for (const std::string& name : names) saved.push_back(saved_name(name));
  return saved;
}

Json saved_notes(const AnalysisOptions& options) {
  Json saved = Json::array();
  for (const Note& note : options.input_notes) {
    saved.push_back({{"code", note.code()},
                     {"doubt", note.kind() == Note::Kind::doubt},
                     {"text", saved_name(note.text(options.counting.run.spelling))}});
  }
  return saved;
}

Json saved_columns(const ErrorMatrix& matrix) {
  Json columns = Json::array();
  for (std::size_t column = 0; column < matrix.classifiers(); ++column) {
    std::string errors(matrix.objects(), '0');
    for_each_bit(matrix.bits(column), [&](std::size_t object) { errors[object] = '1'; });
    columns.push_back({{"name", saved_name(matrix.name(column))}, {"errors", errors}});
  }
  return columns;
}

Json saved_merged_names(const ErrorMatrix& matrix) {
  Json names = Json::array();
  const std::vector<std::size_t>& columns = matrix.column_map();
  for (std::size_t given = 0; given < columns.size(); ++given) {
    const std::size_t distinct_before = given - names.size();
    if (columns[given] < distinct_before) names.push_back(saved_name(matrix.given_name(given)));
  }
  return names;
}

Json saved_law(const OutcomeLaw& law) {
  const Provenance& source = law.provenance();
  Json saved = {{"rule", saved_name(source.rule)},
                {"engine", saved_name(source.engine)},
                {"samples", source.samples ? Json(source.samples->get_str()) : Json()},
                {"seed", std::to_string(source.seed)},
                {"notes", saved_names(source.notes)},
                {"outcomes", Json::array()}};
  Json& outcomes = saved["outcomes"];
  for (const auto& [column, train_errors, weight] : law.outcomes()) {
    outcomes.push_back({column, train_errors, weight.get_str()});
  }
  return saved;
}

Json saved_law(const std::optional<OutcomeLaw>& law) { return law ? saved_law(*law) : Json(); }

Json saved_partial_law(const PartialLaw& partial) {
  Json saved = {{"rule", saved_name(partial.source.rule)},
                {"engine", saved_name(partial.source.engine)},
                {"notes", saved_names(partial.source.notes)},
                {"tails", Json::array()},
                {"leading", partial.leading},
                {"leading_law", saved_law(partial.leading_law)},
                {"chances", Json::array()}};
  for (const auto& [eps, tail] : partial.tails) {
    const auto [value, lower, upper, confidence] = interval_of(tail);
    Json& row = saved["tails"].emplace_back(Json::array({eps.get_str(), value.get_str()}));
    if (!is_estimate(tail)) continue;
    for (const Rational* part : {&lower, &upper, &confidence}) row.push_back(part->get_str());
  }
  Json& chances = saved["chances"];
  for (const Rational& chance : partial.chances) chances.push_back(chance.get_str());
  return saved;
}

/// A line for each key, and for each record of a list.
void write_in_lines(std::ostream& out, const Json& result) {
  const auto line = [](const Json& value) {
    return with_controls_escaped(value.dump(), Escape::json);
  };
  char mark = '{';
  for (const auto& entry : result.items()) {
    const Json& value = entry.value();
    out << std::exchange(mark, ',') << "\n  " << line(entry.key()) << ": ";
    if (!value.is_array() || value.empty() || !value.front().is_object()) {
      out << line(value);
      continue;
    }
    for (const Json& record : value)
      out << (&record == &value.front() ? '[' : ',') << "\n    " << line(record);
    out << "\n  ]";
  }
  out << "\n}\n";
}

}  // namespace

void write_result(std::ostream& out, const Analysis& analysis) {
  static_cast<void>(source_of(analysis));
  if (analysis.law) check_laws({*analysis.law, analysis.uniform_law});
  const ErrorMatrix& matrix = analysis.matrix;
  Json result = {{result_format_key, result_format_version},
                 {"checksum", nullptr},
                 {"objects", matrix.objects()},
                 {"train", analysis.split.train()},
                 {"object_ids", saved_names(matrix.object_ids())},
                 {"columns", nullptr},
                 {"column_map", matrix.column_map()},
                 {"merged_names", saved_merged_names(matrix)},
                 {"notes", saved_notes(analysis.options)},
                 {"law", saved_law(analysis.law)},
                 {"uniform_law", saved_law(analysis.uniform_law)}};
  if (analysis.partial_law) result["partial_law"] = saved_partial_law(*analysis.partial_law);
  if (analysis.partial_uniform_law)
    result["partial_uniform_law"] = saved_partial_law(*analysis.partial_uniform_law);
  if (takes_enclosures(analysis.options) &&
      (analysis.partial_law || analysis.partial_uniform_law)) {
    result["accept"] = analysis.options.accept == Accept::estimate ? "estimate" : "enclosure";
  }
  result["columns"] = saved_columns(matrix);  // Last, since a new key copies the others.
  result["checksum"] = result_checksum(result);
  write_in_lines(out, result);
}

void save_result(const Analysis& analysis, const std::filesystem::path& file, bool force) {
  std::ostringstream text;
  write_result(text, analysis);
  save_file(file, std::move(text).str(), FileKind::result, force);
}

void write_result(std::ostream& out, const Laws& laws) { write_result(out, analysis_of(laws)); }

void save_result(const Laws& laws, const std::filesystem::path& file, bool force) {
  save_result(analysis_of(laws), file, force);
}

}  // namespace overfit
