#include "overfit/analysis/analyze.hpp"

#include <fmt/core.h>

#include "analysis/deep_tails.hpp"
#include "analysis/ladder.hpp"
#include "analysis/summaries.hpp"
#include "counting/sample/intervals.hpp"
#include "overfit/analysis/eps_grid.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

void count_laws(Analysis& analysis) {
  const AnalysisOptions& options = analysis.options;
  if (options.scope == Scope::bounds) return;
  analysis.law = count_outcomes(analysis.matrix, analysis.split, options.rule, options.counting);
  if (options.scope == Scope::overfitting) return;
  const Rule discrepancy = Rule::discrepancy();
  if (options.rule.name() == discrepancy.name()) {
    analysis.uniform_law = analysis.law;
    return;
  }
  try {
    analysis.uniform_law =
        count_outcomes(analysis.matrix, analysis.split, discrepancy, options.counting);
  } catch (const LimitError& limit) {
    analysis.notes.push_back(fmt::format("the uniform functional is left out: {}", limit.what()));
  }
}

}  // namespace

Analysis analyze(const ErrorMatrix& matrix, const AnalysisOptions& options) {
  const Split split(Objects{matrix.objects()}, Train{options.train.value_or(matrix.objects() / 2)});
  std::vector<Rational> grid = options.eps.empty() ? default_eps(split) : options.eps;
  for (Rational& eps : grid) eps = ratio(eps.get_num(), eps.get_den());
  check_confidence(options.confidence);
  check_deep_tails(options);
  check_ladder_cost(split, grid, options.counting);

  Analysis analysis{matrix, split, options};
  count_laws(analysis);
  for (const Rational& eps : grid) analysis.curve.push_back({.eps = eps});
  fill_classical_rungs(matrix, split, analysis.curve, options.counting.run);
  summarise_laws(analysis);
  if (options.deep_tail) estimate_deep_tails(analysis);
  return analysis;
}

}  // namespace overfit
