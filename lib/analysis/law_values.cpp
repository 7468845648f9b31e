#include "analysis/law_values.hpp"

#include <algorithm>
#include <map>

#include "bounds/search.hpp"
#include "core/parallel.hpp"
#include "core/ranking.hpp"
#include "counting/sample/intervals.hpp"

namespace overfit {
namespace {

/// A sample does not show that a column is never chosen, so then the rule must.
bool may_choose_massless(const Analysis& analysis, const Prior::Definition& prior) {
  if (analysis.law && analysis.law->is_exact()) {
    return std::ranges::any_of(analysis.law->outcomes(),
                               [&](const Outcome& o) { return !prior.mass_of[o.column]; });
  }
  if (!analysis.options.rule.definition().rank) {
    return std::ranges::any_of(prior.mass_of, [](const auto& place) { return !place; });
  }
  const Ranking ranking = rank_columns(analysis.options.rule, analysis.matrix, analysis.split);
  return std::ranges::any_of(ranking.contenders,
                             [&](const Contender& c) { return !prior.mass_of[c.column]; });
}

}  // namespace

Quantity probability_of_weight(const OutcomeLaw& law, const Rational& weight,
                               const Rational& confidence) {
  if (law.is_exact()) return Rational(weight / law.total());
  return estimate_probability(floor(weight).get_si(), law.total().get_si(), confidence);
}

Quantity probability_of_event(const OutcomeLaw& law, const Rational& confidence,
                              const std::function<bool(const Outcome&)>& happens) {
  Rational weight;
  for (const Outcome& outcome : law.outcomes()) {
    if (happens(outcome)) weight += outcome.weight;
  }
  return probability_of_weight(law, weight, confidence);
}

Quantity mean_of_value(const OutcomeLaw& law, const Rational& confidence, const Rational& least,
                       const Rational& most, const std::function<Rational(const Outcome&)>& value) {
  Rational sum;
  std::map<Rational, long> histogram;
  for (const Outcome& outcome : law.outcomes()) {
    if (law.is_exact()) {
      sum += outcome.weight * value(outcome);
    } else {
      histogram[value(outcome)] += floor(outcome.weight).get_si();
    }
  }
  if (law.is_exact()) return Rational(sum / law.total());
  return estimate_mean(histogram, least, most, confidence);
}

Quantity overfitting_quantile(const OutcomeLaw& law, const Rational& eta,
                              const Rational& confidence) {
  // Delta lies in [-1, 1], and those are the ends where a sample is too small to say more.
  std::vector<Rational> values = law.overfitting_values();
  if (values.front() > -1) values.insert(values.begin(), -1);
  if (values.back() < 1) values.emplace_back(1);
  const auto least_with = [&](const auto& limit_of_share) {
    return values[least_that_holds(0, std::ssize(values) - 1, 0, [&](long i) {
      return limit_of_share(law.overfitting_probability(values[i + 1])) <= eta;
    })];
  };
  const Rational centre = least_with([](const Rational& share) { return share; });
  if (law.is_exact()) return centre;
  const auto interval = [&](const Rational& share) {
    return probability_of_weight(law, share * law.total(), confidence).estimate();
  };
  return Estimate{centre, least_with([&](const Rational& share) { return interval(share).lower; }),
                  least_with([&](const Rational& share) { return interval(share).upper; }),
                  confidence};
}

Quantity mean_over_masses(const Analysis& analysis, const Prior& prior,
                          const std::function<Enclosure(const Mass&)>& value) {
  const Prior::Definition& definition = prior.definition();
  const std::vector<Mass>& masses = definition.masses;
  if (may_choose_massless(analysis, definition)) return {};
  if (masses.size() == 1) return value(masses.front());
  if (!analysis.law) return {};
  const OutcomeLaw& law = *analysis.law;
  std::map<std::size_t, Rational> weights;
  for (const Outcome& outcome : law.outcomes()) {
    weights[*definition.mass_of[outcome.column]] += outcome.weight;
  }
  // A sample's values are rounded down to a grid, and the interval is widened by as much.
  const Rational step = ratio(1, Integer(1) << 64U);
  const auto rounded = [&](const Mass& mass) -> Rational {
    return floor(value(mass).lower() / step) * step;
  };
  Enclosure mean(0);
  std::map<Rational, long> histogram;
  for (const auto& [place, weight] : weights) {
    check_stop(analysis.options.counting.run);
    if (law.is_exact()) {
      mean = mean + Enclosure(weight / law.total()) * value(masses[place]);
    } else {
      histogram[rounded(masses[place])] += floor(weight).get_si();
    }
  }
  if (law.is_exact()) return mean;
  Estimate estimate = estimate_mean(histogram, rounded(masses.front()) - step,
                                    rounded(masses.back()) + step, analysis.options.confidence);
  estimate.upper += 2 * step;
  return estimate;
}

Quantity mean_occam_penalty(const Analysis& analysis, const Prior& prior, const Rational& eta) {
  const long train = analysis.split.train();
  if (train != analysis.split.control()) return {};
  return mean_over_masses(analysis, prior,
                          [&](const Mass& mass) { return mass.penalty(train, eta); });
}

}  // namespace overfit
