#include "io/write/json.hpp"
#include "io/write/occam_parts.hpp"

namespace overfit {
namespace {

Json failure_json(const OccamFailure& failure) {
  return {{"chosen", as_json(failure.chosen)}, {"any", as_json(failure.any)}};
}

}  // namespace

Json guarantees_json(const Guarantees& guarantees) {
  return {{"eta", as_json(guarantees.eta)},
          {"overfitting", as_json(guarantees.overfitting)},
          {"uniform", as_json(guarantees.uniform)},
          {"union", as_json(guarantees.union_bound)},
          {"vc", as_json(guarantees.vc)},
          {"exponential", as_json(guarantees.exponential)},
          {"serfling", as_json(guarantees.serfling)},
          {"prior", guarantees.prior},
          {"occam", as_json(guarantees.occam)},
          {"exact_occam", as_json(guarantees.exact_occam)}};
}

Json occam_json(const OccamReport& report, const ErrorMatrix& matrix) {
  Json result = {{"prior", report.prior},
                 {"eta", as_json(report.eta)},
                 {"cross_entropy", as_json(report.cross_entropy)},
                 {"entropy", as_json(report.entropy)},
                 {"mean_penalty", as_json(report.mean_penalty)},
                 {"failure", failure_json(report.failure)},
                 {"exact_failure", failure_json(report.exact_failure)},
                 {"notes", report.notes}};
  Json& columns = result["columns"] = Json::array();
  for (std::size_t a = 0; a < report.columns.size(); ++a) {
    const OccamColumn& column = report.columns[a];
    columns.push_back({{"name", matrix.name(a)},
                       {"mass", as_json(column.mass)},
                       {"penalty", as_json(column.penalty)},
                       {"exact_penalty", as_json(column.exact_penalty)}});
  }
  return result;
}

}  // namespace overfit
