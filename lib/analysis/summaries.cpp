#include "analysis/summaries.hpp"

#include <algorithm>
#include <map>

#include "core/parallel.hpp"
#include "counting/sample/intervals.hpp"

namespace overfit {
namespace {

Enclosure exp_of_entropy(const std::vector<Rational>& probabilities) {
  Enclosure entropy(0);
  for (const Rational& probability : probabilities) {
    if (probability == 0) continue;
    const Enclosure q(probability);
    entropy = entropy - q * log(q);
  }
  return exp(entropy);
}

long samples_behind(const Rational& share, const OutcomeLaw& law) {
  return floor(share * law.total()).get_si();
}

/// Turns a law's shares into what they say of the true probabilities.
class ShareReader {
 public:
  ShareReader(const OutcomeLaw& law, const AnalysisOptions& options)
      : law_(law), options_(options) {}

  Quantity operator()(const Rational& share) {
    if (law_.is_exact()) return share;
    const auto [known, is_new] = estimates_.try_emplace(samples_behind(share, law_));
    if (is_new) {
      check_stop(options_.counting.run);
      known->second =
          estimate_probability(known->first, law_.total().get_si(), options_.confidence);
    }
    return known->second;
  }

 private:
  const OutcomeLaw& law_;
  const AnalysisOptions& options_;
  std::map<long, Estimate> estimates_;
};

bool share_their_samples(const OutcomeLaw& one, const OutcomeLaw& other) {
  const Provenance& a = one.provenance();
  const Provenance& b = other.provenance();
  return a.samples && a.samples == b.samples && a.seed == b.seed && a.engine == b.engine;
}

void summarise_uniform_law(Analysis& analysis) {
  const OutcomeLaw& law = *analysis.uniform_law;
  ShareReader probability(law, analysis.options);
  for (CurvePoint& point : analysis.curve) {
    const Rational share = law.overfitting_probability(point.eps);
    point.uniform = probability(share);
    point.similarity = quotient(point.union_bound, point.uniform);
    if (!share_their_samples(*analysis.law, law)) {
      point.splitting = quotient(point.uniform, point.overfitting);
      continue;
    }
    // The rule's event lies inside the uniform one.
    const long inner = samples_behind(point.overfitting.estimate().value, law);
    const auto factor =
        estimate_nested_ratio(samples_behind(share, law), inner, analysis.options.confidence);
    if (factor) point.splitting = *factor;
  }
}

Estimate as_estimate(const Quantity& quantity) {
  if (quantity.kind() == Quantity::Kind::estimate) return quantity.estimate();
  return {quantity.exact(), quantity.exact(), quantity.exact(), 1};
}

}  // namespace

Quantity quotient(const Quantity& above, const Quantity& below) {
  if (!above.has_value() || !below.has_value()) return {};
  const Estimate x = as_estimate(above);
  const Estimate y = as_estimate(below);
  if (y.lower == 0) return {};
  const Rational value = x.value / y.value;
  if (above.kind() == Quantity::Kind::exact && below.kind() == Quantity::Kind::exact) return value;
  return Estimate{value, x.lower / y.upper, x.upper / y.lower,
                  std::max<Rational>(0, x.confidence + y.confidence - 1)};
}

void summarise_laws(Analysis& analysis) {
  analysis.chosen.resize(analysis.matrix.classifiers());
  if (!analysis.law) return;
  const OutcomeLaw& law = *analysis.law;
  ShareReader probability(law, analysis.options);
  for (CurvePoint& point : analysis.curve) {
    point.overfitting = probability(law.overfitting_probability(point.eps));
  }
  if (analysis.uniform_law) summarise_uniform_law(analysis);

  const std::vector<Rational> shares = law.choice_probabilities();
  std::ranges::transform(shares, analysis.chosen.begin(), std::ref(probability));
  if (law.is_exact()) {
    analysis.ccv = law.ccv();
    analysis.mean_overfitting = law.mean_overfitting();
    analysis.effective_classifiers = exp_of_entropy(shares);
  } else {
    const Rational& confidence = analysis.options.confidence;
    analysis.ccv = estimate_ccv(law, confidence);
    analysis.mean_overfitting = estimate_mean_overfitting(law, confidence);
    analysis.effective_classifiers = estimate_exp_entropy(law, confidence);
  }
}

}  // namespace overfit
