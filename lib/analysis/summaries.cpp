#include "analysis/summaries.hpp"

namespace overfit {
namespace {

Quantity quotient(const Quantity& above, const Quantity& below) {
  if (!above.has_value() || !below.has_value() || below.exact() == 0) return {};
  return Rational(above.exact() / below.exact());
}

Enclosure exp_of_entropy(const std::vector<Rational>& probabilities) {
  Enclosure entropy(0);
  for (const Rational& probability : probabilities) {
    if (probability == 0) continue;
    const Enclosure q(probability);
    entropy = entropy - q * log(q);
  }
  return exp(entropy);
}

}  // namespace

void summarise_laws(Analysis& analysis) {
  analysis.chosen.resize(analysis.matrix.classifiers());
  if (!analysis.law) return;
  const OutcomeLaw& law = *analysis.law;
  for (CurvePoint& point : analysis.curve) {
    point.overfitting = law.overfitting_probability(point.eps);
    if (analysis.uniform_law)
      point.uniform = analysis.uniform_law->overfitting_probability(point.eps);
    point.splitting = quotient(point.uniform, point.overfitting);
    point.similarity = quotient(point.union_bound, point.uniform);
  }
  analysis.ccv = law.ccv();
  analysis.mean_overfitting = law.mean_overfitting();
  const std::vector<Rational> chosen = law.choice_probabilities();
  analysis.chosen.assign(chosen.begin(), chosen.end());
  analysis.effective_classifiers = exp_of_entropy(chosen);
}

}  // namespace overfit
