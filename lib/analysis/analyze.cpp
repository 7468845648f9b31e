#include "overfit/analysis/analyze.hpp"

#include <fmt/core.h>

#include "analysis/deep_tails.hpp"
#include "analysis/ladder.hpp"
#include "analysis/summaries.hpp"
#include "analysis/unseen_columns.hpp"
#include "core/laws.hpp"
#include "counting/sample/intervals.hpp"
#include "exact/quote.hpp"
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

/// Both of these are valid, and more often a slip than meant.
void note_doubtful_eps(Analysis& analysis) {
  for (const Rational& eps : analysis.options.eps) {
    const bool like_a_double =
        mpz_popcount(eps.get_den_mpz_t()) == 1 && abs(eps.get_num()) > (1L << 40);
    if (abs(eps) > 1) {
      analysis.notes.push_back(
          fmt::format("eps = {} is outside [-1, 1], where delta lies", to_decimal(eps, 3)));
    } else if (like_a_double) {
      analysis.notes.push_back(fmt::format(
          "eps = {} looks like a double, and is taken exactly; parse_rational reads a decimal",
          to_decimal(eps)));
    } else {
      continue;
    }
    return;
  }
}

/// Checks the options before any work, and lays out the curve.
Analysis empty_analysis(const ErrorMatrix& matrix, Split split, const AnalysisOptions& options) {
  std::vector<Rational> grid = options.eps.empty() ? default_eps(split) : options.eps;
  for (Rational& eps : grid) eps = ratio(eps.get_num(), eps.get_den());
  const Rational confidence = ratio(options.confidence.get_num(), options.confidence.get_den());
  check_confidence(confidence);
  check_deep_tails(options);
  check_ladder_cost(split, grid, options.counting);
  Analysis analysis{matrix, split, options};
  analysis.options.confidence = confidence;
  for (const Rational& eps : grid) analysis.curve.push_back({.eps = eps});
  note_doubtful_eps(analysis);
  return analysis;
}

void add_combinatorial_bounds(Analysis& analysis) {
  std::vector<Rational> eps;
  eps.reserve(analysis.curve.size());
  for (const CurvePoint& point : analysis.curve) eps.push_back(point.eps);
  CombinatorialBoundOptions options = analysis.options.bound_options;
  options.rule = analysis.options.rule;
  options.run = analysis.options.counting.run;
  analysis.bounds =
      combinatorial_bounds(analysis.matrix, analysis.split, eps, analysis.options.bounds, options);
  for (const CombinatorialBound& bound : analysis.bounds) {
    if (bound.skipped.empty()) continue;
    analysis.notes.push_back(
        fmt::format("the bound {} is skipped: {}", bound.description.name, bound.skipped));
  }
}

void complete_from_laws(Analysis& analysis) {
  fill_classical_rungs(analysis.matrix, analysis.split, analysis.curve,
                       analysis.options.counting.run);
  summarise_laws(analysis);
  allow_for_unseen_columns(analysis);
  if (analysis.options.deep_tail) estimate_deep_tails(analysis);
  add_combinatorial_bounds(analysis);
}

}  // namespace

Analysis analyze(const ErrorMatrix& matrix, const AnalysisOptions& options) {
  const Split split(Objects{matrix.objects()}, Train{options.train.value_or(matrix.objects() / 2)});
  Analysis analysis = empty_analysis(matrix, split, options);
  count_laws(analysis);
  complete_from_laws(analysis);
  return analysis;
}

Analysis analyze(const Laws& laws, const AnalysisOptions& options) {
  check_laws(laws);
  const Split split = laws.law.split();
  if (options.train.value_or(split.train()) != split.train()) {
    throw InputError(fmt::format("the result was counted with {} objects in training, not {}",
                                 split.train(), *options.train));
  }
  if (options.deep_tail) throw InputError("deep tails need the matrix, and no counted result");
  Analysis analysis = empty_analysis(laws.law.matrix(), split, options);
  analysis.options.rule = rule_of(laws.law);
  for (const std::string& note : laws.law.provenance().notes)
    analysis.notes.push_back(printable(note));
  if (options.scope != Scope::bounds) analysis.law = laws.law;
  if (options.scope == Scope::everything) {
    analysis.uniform_law = laws.uniform_law;
    if (!laws.uniform_law)
      analysis.notes.emplace_back("the uniform functional was not counted for this result");
  }
  complete_from_laws(analysis);
  return analysis;
}

}  // namespace overfit
