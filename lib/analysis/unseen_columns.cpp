#include "analysis/unseen_columns.hpp"

#include <algorithm>
#include <map>

#include "counting/learner/learner.hpp"
#include "counting/sample/intervals.hpp"

namespace overfit {

void allow_for_unseen_columns(Analysis& analysis) {
  if (!analysis.law || analysis.law->is_exact() ||
      analysis.law->provenance().engine != learner_engine) {
    return;
  }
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

  const std::string note =
      "the family is only what the sample met, so its bounds need not hold for the learner";
  if (std::ranges::count(analysis.notes, note) == 0) analysis.notes.push_back(note);
}

}  // namespace overfit
