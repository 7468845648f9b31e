#include "analysis/quantities.hpp"
#include "analysis/violations.hpp"
#include "io/write/bound_parts.hpp"
#include "io/write/json.hpp"

namespace overfit {
namespace {

Json bound_json(const Analysis& analysis, const CombinatorialBound& bound, LongLists& lists) {
  Json record = description_json(bound.description);
  record.update({{"skipped", bound.skipped.empty() ? Json() : Json(bound.skipped)},
                 {"ccv", as_json(bound.ccv)},
                 {"ccv_ratio", as_json(quotient(bound.ccv, analysis.ccv))},
                 {"ratio", nullptr},
                 {"chosen", nullptr},
                 {"shares", nullptr}});
  if (!bound.skipped.empty()) return record;
  record["ratio"] = lists.list(analysis.curve.size(), [&](std::size_t point) {
    return as_json(quotient(bound_at(bound, point), truth_of(bound, analysis.curve[point])));
  });
  if (!bound.chosen.empty()) {
    record["chosen"] =
        lists.list(bound.chosen.size(), [&](std::size_t a) { return as_json(bound.chosen[a]); });
  }
  for (std::size_t point = 0; point < bound.terms.size(); ++point) {
    record["shares"].push_back(
        lists.list(bound.terms[point].size(),
                   [&bound, point](std::size_t a) { return as_json(share_of(bound, point, a)); }));
  }
  return record;
}

}  // namespace

Json description_json(const BoundDescription& about) {
  const bool uniform = about.functional == BoundDescription::Functional::uniform;
  return {{"name", about.name},
          {"side", about.side == BoundDescription::Side::upper ? "upper" : "lower"},
          {"functional", uniform ? "uniform" : "overfitting"},
          {"rules", rules_name(about.rules)},
          {"source", about.source}};
}

Json bound_list_json(const Analysis& analysis, LongLists& lists) {
  Json list = Json::array();
  for (const auto& bound : analysis.bounds) list.push_back(bound_json(analysis, bound, lists));
  return list;
}

}  // namespace overfit
