#include "overfit/analysis/analyze.hpp"

#include <algorithm>
#include <tuple>
#include <utility>
#include "analysis/deep_tails.hpp"
#include "analysis/ladder.hpp"
#include "analysis/law_reader.hpp"
#include "analysis/notes.hpp"
#include "analysis/read_laws.hpp"
#include "analysis/strongest_law.hpp"
#include "analysis/violations.hpp"
#include "bounds/user_bounds.hpp"
#include "core/laws.hpp"
#include "core/parallel.hpp"
#include "counting/sample/intervals.hpp"
#include "exact/quote.hpp"
#include "overfit/analysis/eps_grid.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

void add_note(Analysis& analysis, const Note& note) {
  add_note(analysis.notes, analysis.options.counting.run, note);
}

void count_laws(Analysis& analysis, bool whole_laws) {
  const AnalysisOptions& options = analysis.options;
  if (options.scope == Scope::bounds) return;
  if (options.counting.engine == Engine::event && options.eps.empty())
    throw InputError(Note("options_clash", "`engine=event` needs `eps`"));
  const auto find = [&](const Rule& rule, std::string_view name, bool wants_all) {
    KnownLaw known =
        strongest_law(analysis, {rule, name, options.eps.empty() ? options.eps : eps_of(analysis),
                                 wants_all, !wants_all && !whole_laws});
    for (const Note& note : known.notes) add_note(analysis, note);
    return std::pair(std::move(known.law), std::move(known.partial));
  };
  std::tie(analysis.law, analysis.partial_law) = find(options.rule, "R", true);
  if (options.scope == Scope::overfitting) return;
  const Rule discrepancy = Rule::discrepancy();
  try {
    std::tie(analysis.uniform_law, analysis.partial_uniform_law) =
        options.rule.name() == discrepancy.name()
            ? std::pair(analysis.law, analysis.partial_law)
            : find(discrepancy, "the uniform functional", false);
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
  check_user_bounds(options.bound_options.user_bounds);
  check_ladder_cost(matrix, split, grid, options);
  Analysis analysis{matrix, split, options};
  analysis.options.confidence = confidence;
  analysis.notes = options.input_notes;
  analysis.curve.reserve(grid.size());
  for (const Rational& eps : grid) analysis.curve.push_back({.eps = eps});
  note_doubtful_eps(analysis);
  return analysis;
}

void add_combinatorial_bounds(Analysis& analysis) {
  CombinatorialBoundOptions options = analysis.options.bound_options;
  options.rule = analysis.options.rule;
  options.run = analysis.options.counting.run;
  options.enclose = options.enclose || analysis.options.accept != Accept::exact;
  analysis.bounds = combinatorial_bounds(analysis.matrix, analysis.split, eps_of(analysis),
                                         analysis.options.bounds, options);
  for (CombinatorialBound& bound : analysis.bounds) {
    if (const auto note = find_violations(bound, analysis.curve)) add_note(analysis, *note);
    if (!bound.refusal) continue;
    add_note(analysis, {"bound_skipped",
                        "the bound {bound} is skipped: {cause}",
                        {{"bound", bound.description.name}, {"cause", *bound.refusal}}});
  }
}

void complete_from_laws(Analysis& analysis) {
  const AnalysisOptions& options = analysis.options;
  if (analysis.family_is_sampled) {
    add_note(analysis, {"family_of_a_sample",
                        "a sample meets only some of the learner's classifiers, so the uniform "
                        "functional and all bounds are left out"});
    return read_laws(analysis);
  }
  fill_classical_rungs(analysis.matrix, analysis.split, analysis.curve, options.counting.run,
                       encloses_rungs(analysis.split, analysis.curve.size(), options));
  read_laws(analysis);
  if (analysis.options.deep_tail) estimate_deep_tails(analysis);
  add_combinatorial_bounds(analysis);
}

Analysis analyze_matrix(const ErrorMatrix& matrix, const AnalysisOptions& options,
                        bool whole_laws) {
  const Split split(Objects{matrix.objects()}, Train{options.train.value_or(matrix.objects() / 2)});
  Analysis analysis = empty_analysis(matrix, split, options);
  count_laws(analysis, whole_laws);
  complete_from_laws(analysis);
  return analysis;
}

}  // namespace

Analysis analyze(const ErrorMatrix& matrix, const AnalysisOptions& options) {
  return analyze_matrix(matrix, options, true);
}

Analysis analyze_at_eps(const ErrorMatrix& matrix, const AnalysisOptions& options) {
  return analyze_matrix(matrix, options, false);
}

Analysis analyze(const Laws& laws, const AnalysisOptions& options) {
  check_laws(laws);
  return reanalyze(analysis_of(laws), options);
}

Analysis reanalyze(const Analysis& earlier, const AnalysisOptions& options) {
  const Provenance& source = source_of(earlier);
  const Split split = earlier.split;
  if (options.train.value_or(split.train()) != split.train()) {
    throw InputError(Note("another_train",
                          "the result was counted with {counted} objects in training, not {given}",
                          {{"counted", split.train()}, {"given", *options.train}}));
  }
  if (options.deep_tail)
    throw InputError(
        Note("deep_tail_of_a_result", "`deep_tail` needs the matrix, and no counted result"));
  AnalysisOptions again = options;
  again.rule = rule_of(source);
  again.input_notes = earlier.options.input_notes;
  for (const Note& note : again.input_notes) tell(again.counting.run, note);
  if (takes_enclosures(earlier.options))
    again.accept = std::max(again.accept, earlier.options.accept);
  if (again.eps.empty() && again.accept == Accept::exact && !earlier.law && earlier.partial_law) {
    for (const auto& tail : earlier.partial_law->tails) again.eps.push_back(tail.first);
  }
  Analysis analysis = empty_analysis(earlier.matrix, split, again);
  analysis.family_is_sampled = earlier.law && is_sampled_learner(*earlier.law);
  const bool is_enclosed = (!earlier.law && earlier.partial_law) ||
                           (!earlier.uniform_law && earlier.partial_uniform_law);
  if (is_enclosed && options.accept == Accept::estimate &&
      earlier.options.accept != Accept::estimate) {
    add_note(analysis, Note("result_not_sampled", "a counted result is not sampled anew")
                           .advise("give its matrix for estimates"));
  }
  for (const std::string& note : source.notes) {
    add_note(analysis, {"saved_note", "{text}", {{"text", printable(note)}}});
  }
  if (options.scope != Scope::bounds) {
    analysis.law = earlier.law;
    analysis.partial_law = earlier.partial_law;
  }
  if (options.scope == Scope::everything && !analysis.family_is_sampled) {
    analysis.uniform_law = earlier.uniform_law;
    analysis.partial_uniform_law = earlier.partial_uniform_law;
    if (!earlier.uniform_law && !earlier.partial_uniform_law) {
      add_note(analysis,
               {"uniform_not_saved", "the uniform functional was not counted for this result"});
    }
  }
  complete_from_laws(analysis);
  const auto is_unknown = [&](const CurvePoint& point) {
    return (analysis.partial_law && !point.overfitting.has_value()) ||
           (analysis.partial_uniform_law && !point.uniform.has_value());
  };
  if (std::ranges::any_of(analysis.curve, is_unknown)) {
    add_note(analysis, Note("eps_not_saved", "this result was counted at other values of eps")
                           .advise("`accept=enclosure` encloses the rest"));
  }
  return analysis;
}

}  // namespace overfit
