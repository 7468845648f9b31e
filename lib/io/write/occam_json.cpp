#include "io/write/columns.hpp"
#include "io/write/json.hpp"
#include "io/write/occam_parts.hpp"

namespace overfit {
namespace {

Json failure_json(const OccamFailure& failure) {
  return {{"chosen", as_json(failure.chosen)}, {"any", as_json(failure.any)}};
}

}  // namespace

Json guarantees_json(const Guarantees& guarantees) {
  Json object = {{"eta", as_json(guarantees.eta)}};
  for (const auto& column : guarantee_columns()) {
    if (column.role == Role::razor) object["prior"] = guarantees.prior;
    object[column.heading.key] = as_json(column.value(guarantees));
  }
  object["bounds"] = Json::object();
  object["violated"] = Json::array();
  for (const auto& [name, value, is_violated] : guarantees.bounds) {
    object["bounds"][name] = as_json(value);
    if (is_violated) object["violated"].push_back(name);
  }
  return object;
}

Json occam_json(const OccamReport& report, const ErrorMatrix& matrix, LongLists& lists) {
  const auto row = [&](std::size_t a) {
    const auto& [mass, penalty, exact_penalty] = report.columns[a];
    return std::vector<Cell>{matrix.name(a), mass, penalty, exact_penalty};
  };
  return {{"prior", report.prior},
          {"eta", as_json(report.eta)},
          {"cross_entropy", as_json(report.cross_entropy)},
          {"entropy", as_json(report.entropy)},
          {"mean_penalty", as_json(report.mean_penalty)},
          {"failure", failure_json(report.failure)},
          {"exact_failure", failure_json(report.exact_failure)},
          {"notes", note_texts(report.notes)},
          {"columns", lists.records({{{"name"}, {"mass"}, {"penalty"}, {"exact_penalty"}},
                                     report.columns.size(),
                                     row})}};
}

}  // namespace overfit
