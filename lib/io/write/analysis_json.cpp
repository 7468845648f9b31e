#include "io/write/analysis_parts.hpp"
#include "io/write/bound_parts.hpp"
#include "io/write/columns.hpp"
#include "io/write/json.hpp"
#include "io/write/method.hpp"
#include "io/write/occam_parts.hpp"

namespace overfit {
namespace {

Json engine_json(const std::optional<OutcomeLaw>& law,
                 const std::shared_ptr<const PartialLaw>& partial) {
  const std::string engine = engine_behind(law, partial.get());
  return engine.empty() ? Json() : Json(engine);
}

/// R's, unless only the uniform functional is sampled.
Provenance sample_of(const Analysis& analysis) {
  for (const auto* law : {&analysis.law, &analysis.uniform_law}) {
    if (*law && (*law)->provenance().samples) return (*law)->provenance();
  }
  return {};
}

Json point_json(const Analysis& analysis, std::size_t index) {
  const CurvePoint& point = analysis.curve[index];
  Json record = {{"eps", as_json(point.eps)}};
  for (const auto& column : curve_columns())
    record[column.heading.key] = as_json(column.value(point));
  Json& bounds = record["bounds"] = Json::object();
  for (const CombinatorialBound& bound : analysis.bounds) {
    bounds[bound.description.name] = as_json(bound_at(bound, index));
  }
  for (const CombinatorialBound& bound : analysis.bounds) {
    if (bound.is_from_user) record["violated"][bound.description.name] = bound.is_violated(index);
  }
  return record;
}

}  // namespace

void write_analysis_json(std::ostream& out, const Analysis& analysis) {
  LongLists lists;
  Json result = {
      {"format", json_format_version},
      {"objects", analysis.split.objects()},
      {"train", analysis.split.train()},
      {"classifiers", analysis.matrix.classifiers()},
      {"rule", analysis.options.rule.name()},
      {"engine", engine_json(analysis.law, analysis.partial_law)},
      {"uniform_engine", engine_json(analysis.uniform_law, analysis.partial_uniform_law)},
      {"partitions", analysis.split.partitions().get_str()},
      {"curve",
       lists.list(analysis.curve.size(), [&](std::size_t i) { return point_json(analysis, i); })}};
  for (const auto& column : summary_columns())
    result[column.heading.key] = as_json(column.value(analysis));
  const ErrorMatrix& matrix = analysis.matrix;
  result["chosen"] = lists.records(
      {{{"name"}, {"errors"}, {"probability"}}, analysis.chosen.size(), [&](std::size_t a) {
         return std::vector<Cell>{matrix.name(a), matrix.errors(a), analysis.chosen[a]};
       }});
  result["bounds"] = bound_list_json(analysis, lists);
  result["notes"] = note_texts(analysis.notes, analysis.options.counting.run.spelling);
  add_sampling(result, sample_of(analysis));
  result["guarantees"] = analysis.guarantees ? guarantees_json(*analysis.guarantees) : Json();
  result["occam"] = analysis.occam ? occam_json(*analysis.occam, matrix, lists) : Json();
  write_json(out, result, lists);
}

}  // namespace overfit
