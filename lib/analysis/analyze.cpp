#include "overfit/analysis/analyze.hpp"

#include <functional>

#include "analysis/deep_tails.hpp"
#include "analysis/ladder.hpp"
#include "analysis/law_reader.hpp"
#include "analysis/quantities.hpp"
#include "core/laws.hpp"
#include "core/parallel.hpp"
#include "counting/sample/intervals.hpp"
#include "exact/quote.hpp"
#include "overfit/analysis/eps_grid.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

void add_note(Analysis& analysis, const Note& note) {
  analysis.notes.push_back(tell(analysis.options.counting.run, note));
}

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
    add_note(analysis, {"uniform_left_out",
                        "the uniform functional is left out: {cause}",
                        {{"cause", limit.note()}}});
  }
}

/// Both of these are valid, and more often a slip than meant.
void note_doubtful_eps(Analysis& analysis) {
  for (const Rational& eps : analysis.options.eps) {
    const bool like_a_double =
        mpz_popcount(eps.get_den_mpz_t()) == 1 && abs(eps.get_num()) > (1L << 40);
    if (abs(eps) <= 1 && !like_a_double) continue;
    const Note note =
        abs(eps) > 1 ? Note("eps_out_of_range", "eps = {eps} is outside [-1, 1], where delta lies",
                            {{"eps", to_decimal(eps, 3)}})
                     : Note("eps_like_a_double",
                            "eps = {eps} looks like a double, and is taken exactly; parse_rational "
                            "reads a decimal",
                            {{"eps", to_decimal(eps)}});
    return add_note(analysis, note.as_doubt());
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
    if (!bound.refusal) continue;
    add_note(analysis, {"bound_skipped",
                        "the bound {bound} is skipped: {cause}",
                        {{"bound", bound.description.name}, {"cause", *bound.refusal}}});
  }
}

/// The curve must have its union bounds.
void read_laws(Analysis& analysis) {
  analysis.chosen.resize(analysis.matrix.classifiers());
  if (!analysis.law) return;
  const LawReader law = reader_of(*analysis.law, analysis.options);
  for (CurvePoint& point : analysis.curve) point.overfitting = law.tail(point.eps);
  analysis.chosen = law.choices(analysis.chosen.size(), std::identity{});
  analysis.ccv = law.ccv();
  analysis.mean_overfitting = law.mean_overfitting();
  analysis.effective_classifiers = law.effective_classifiers();
  if (is_sampled_learner(*analysis.law)) {
    add_note(
        analysis,
        {"family_of_a_sample",
         "the family is only what the sample met, so its bounds need not hold for the learner"});
  }
  if (!analysis.uniform_law) return;
  const LawReader uniform = reader_of(*analysis.uniform_law, analysis.options);
  for (CurvePoint& point : analysis.curve) {
    point.uniform = uniform.tail(point.eps);
    point.splitting = law.splitting(uniform, point);
    point.similarity = quotient(point.union_bound, point.uniform);
  }
}

void complete_from_laws(Analysis& analysis) {
  fill_classical_rungs(analysis.matrix, analysis.split, analysis.curve,
                       analysis.options.counting.run);
  read_laws(analysis);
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
    throw InputError(Note("another_train",
                          "the result was counted with {counted} objects in training, not {given}",
                          {{"counted", split.train()}, {"given", *options.train}}));
  }
  if (options.deep_tail)
    throw InputError(
        Note("deep_tail_of_a_result", "`deep_tail` needs the matrix, and no counted result"));
  Analysis analysis = empty_analysis(laws.law.matrix(), split, options);
  analysis.options.rule = rule_of(laws.law);
  for (const std::string& note : laws.law.provenance().notes) {
    add_note(analysis, {"saved_note", "{text}", {{"text", printable(note)}}});
  }
  if (options.scope != Scope::bounds) analysis.law = laws.law;
  if (options.scope == Scope::everything) {
    analysis.uniform_law = laws.uniform_law;
    if (!laws.uniform_law) {
      add_note(analysis,
               {"uniform_not_saved", "the uniform functional was not counted for this result"});
    }
  }
  complete_from_laws(analysis);
  return analysis;
}

}  // namespace overfit
