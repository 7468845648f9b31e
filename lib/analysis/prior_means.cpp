#include "analysis/prior_means.hpp"

#include <algorithm>

#include "analysis/functional.hpp"
#include "bounds/conditions.hpp"
#include "core/ranking.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

/// Only an exact law shows that a column is never chosen; otherwise the rule must.
bool may_choose_massless(const Analysis& analysis, const Prior::Definition& prior) {
  const auto is_massless = [&](const auto& chosen) { return !prior.mass_of[chosen.column]; };
  if (analysis.known.has_exact_law()) {
    return std::ranges::any_of(analysis.known.law->outcomes(), is_massless);
  }
  const Rule& rule = analysis.options.rule;
  if (!rule.definition().rank) {
    return std::ranges::any_of(prior.mass_of, [](const auto& place) { return !place; });
  }
  return std::ranges::any_of(rank_columns(rule, analysis.matrix, analysis.split).contenders,
                             is_massless);
}

}  // namespace

void check_prior_question(const Analysis& analysis, const Prior& prior, const Rational& eta) {
  check_eta(eta);
  check_prior_fits(prior, analysis.matrix);
}

Quantity mean_over_masses(const Analysis& analysis, const Prior& prior,
                          const std::function<Enclosure(const Mass&)>& value) {
  const Prior::Definition& definition = prior.definition();
  const std::vector<Mass>& masses = definition.masses;
  if (may_choose_massless(analysis, definition)) return {};
  if (masses.size() == 1) return value(masses.front());
  return Functional(analysis, analysis.known).ask([&](const auto& reader) {
    return reader.mean([&](std::size_t place) { return value(masses[place]); }, masses.size(),
                       [&](std::size_t column) { return *definition.mass_of[column]; });
  });
}

Quantity mean_occam_penalty(const Analysis& analysis, const Prior& prior, const Rational& eta) {
  const long train = analysis.split.train();
  if (train != analysis.split.control()) return {};
  return mean_over_masses(analysis, prior,
                          [&](const Mass& mass) { return mass.penalty(train, eta); })
      .as_guarantee();
}

}  // namespace overfit
