#include "io/write/analysis_parts.hpp"
#include "io/write/bound_parts.hpp"
#include "io/write/json.hpp"
#include "io/write/occam_parts.hpp"

namespace overfit {
namespace {

Json engine_json(const std::optional<OutcomeLaw>& law) {
  return law ? Json(law->provenance().engine) : Json();
}

Json curve_json(const Analysis& analysis) {
  Json curve = Json::array();
  for (const CurvePoint& point : analysis.curve) {
    curve.push_back({{"eps", as_json(point.eps)},
                     {"overfitting", as_json(point.overfitting)},
                     {"uniform", as_json(point.uniform)},
                     {"union", as_json(point.union_bound)},
                     {"vc", as_json(point.vc)},
                     {"exponential", as_json(point.exponential)},
                     {"splitting", as_json(point.splitting)},
                     {"similarity", as_json(point.similarity)},
                     {"bounds", point_bounds_json(analysis.bounds, curve.size())}});
  }
  return curve;
}

Json chosen_json(const Analysis& analysis) {
  Json chosen = Json::array();
  for (std::size_t column = 0; column < analysis.chosen.size(); ++column) {
    chosen.push_back({{"name", analysis.matrix.name(column)},
                      {"errors", analysis.matrix.errors(column)},
                      {"probability", as_json(analysis.chosen[column])}});
  }
  return chosen;
}

}  // namespace

void write_analysis_json(std::ostream& out, const Analysis& analysis) {
  Json result = {{"format", json_format_version},
                 {"objects", analysis.split.objects()},
                 {"train", analysis.split.train()},
                 {"classifiers", analysis.matrix.classifiers()},
                 {"rule", analysis.options.rule.name()},
                 {"engine", engine_json(analysis.law)},
                 {"uniform_engine", engine_json(analysis.uniform_law)},
                 {"partitions", analysis.split.partitions().get_str()},
                 {"curve", nullptr},
                 {"ccv", as_json(analysis.ccv)},
                 {"mean_overfitting", as_json(analysis.mean_overfitting)},
                 {"effective_classifiers", as_json(analysis.effective_classifiers)},
                 {"chosen", nullptr},
                 {"bounds", nullptr},
                 {"notes", analysis.notes}};
  add_sampling(result, analysis.law ? analysis.law->provenance() : Provenance());
  result["guarantees"] = analysis.guarantees ? guarantees_json(*analysis.guarantees) : Json();
  result["occam"] = analysis.occam ? occam_json(*analysis.occam, analysis.matrix) : Json();
  // The long lists come last, because an ordered object copies its values when it grows.
  result["curve"] = curve_json(analysis);
  result["chosen"] = chosen_json(analysis);
  result["bounds"] = bound_list_json(analysis, analysis.bounds);
  write_json(out, result);
}

}  // namespace overfit
