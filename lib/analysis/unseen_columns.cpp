#include "analysis/unseen_columns.hpp"

#include <map>

#include "core/laws.hpp"
#include "counting/sample/intervals.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {

bool is_sampled_learner(const Analysis& analysis) {
  return analysis.law && !analysis.law->is_exact() &&
         analysis.law->provenance().engine == learner_engine;
}

void require_whole_family(const Analysis& analysis) {
  if (!is_sampled_learner(analysis)) return;
  throw InputError("eta and a prior need a learner's whole family, which a sample may miss");
}

void allow_for_unseen_columns(Analysis& analysis) {
  if (!is_sampled_learner(analysis)) return;
  std::map<Rational, long> control_rates;
  std::map<Rational, long> deltas;
  for (const auto& [column, s, weight] : analysis.law->outcomes()) {
    const long m = analysis.matrix.errors(column);
    control_rates[ratio(m - s, analysis.split.control())] += floor(weight).get_si();
    deltas[analysis.split.overfitting(m, s)] += floor(weight).get_si();
  }
  const Rational& confidence = analysis.options.confidence;
  analysis.ccv = estimate_mean(control_rates, 0, 1, confidence);
  analysis.mean_overfitting = estimate_mean(deltas, -1, 1, confidence);
  analysis.effective_classifiers = {};
  for (CurvePoint& point : analysis.curve) point.splitting = {};

  analysis.notes.emplace_back(
      "the family is only what the sample met, so its bounds need not hold for the learner");
}

}  // namespace overfit
