#include "io/write/bound_parts.hpp"
#include "io/write/json.hpp"

namespace overfit {
namespace {

template <typename ValueAt>
Json quantity_list_json(std::size_t size, ValueAt value_at) {
  Json list = Json::array();
  for (std::size_t i = 0; i < size; ++i) list.push_back(as_json(value_at(i)));
  return list;
}

Json bound_json(const Analysis& analysis, const CombinatorialBound& bound) {
  const BoundDescription& about = bound.description;
  const bool uniform = about.functional == BoundDescription::Functional::uniform;
  Json record = {{"name", about.name},
                 {"side", about.side == BoundDescription::Side::upper ? "upper" : "lower"},
                 {"functional", uniform ? "uniform" : "overfitting"},
                 {"rules", rules_name(about.rules)},
                 {"source", about.source},
                 {"skipped", bound.skipped.empty() ? Json() : Json(bound.skipped)},
                 {"ccv", as_json(bound.ccv)},
                 {"ccv_ratio", as_json(ratio_to_truth(bound.ccv, analysis.ccv))},
                 {"ratio", nullptr},
                 {"chosen", nullptr},
                 {"shares", nullptr}};
  if (!bound.skipped.empty()) return record;
  record["ratio"] = quantity_list_json(bound.values.size(), [&](std::size_t point) {
    return ratio_to_truth(bound.values[point], truth_of(bound, analysis.curve[point]));
  });
  if (!bound.chosen.empty()) {
    record["chosen"] =
        quantity_list_json(bound.chosen.size(), [&](std::size_t a) { return bound.chosen[a]; });
  }
  for (std::size_t point = 0; point < bound.terms.size(); ++point) {
    record["shares"].push_back(quantity_list_json(
        bound.terms[point].size(), [&](std::size_t a) { return share_of(bound, point, a); }));
  }
  return record;
}

}  // namespace

Json point_bounds_json(BoundSpan bounds, std::size_t point) {
  Json object = Json::object();
  for (const CombinatorialBound& bound : bounds) {
    object[bound.description.name] = as_json(bound_at(bound, point));
  }
  return object;
}

Json bound_list_json(const Analysis& analysis, BoundSpan bounds) {
  Json list = Json::array();
  for (const CombinatorialBound& bound : bounds) list.push_back(bound_json(analysis, bound));
  return list;
}

}  // namespace overfit
