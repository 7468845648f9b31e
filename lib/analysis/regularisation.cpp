#include <algorithm>

#include "analysis/law_reader.hpp"
#include "analysis/plan.hpp"
#include "analysis/selection.hpp"
#include "bounds/conditions.hpp"
#include "core/parallel.hpp"
#include "exact/quantity_arithmetic.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {

Regularisation compare_sigmas(const WeightGrid& grid, const std::vector<Rational>& sigmas,
                              AnalysisOptions options, const OccamOptions& occam) {
  if (sigmas.empty()) throw InputError(Note("no_sigma", "there is no sigma to try"));
  const long objects = grid.matrix.objects();
  Regularisation result{grid, Split(Objects{objects}, Train{objects / 2})};
  check_equal_halves(result.split, "penalised ERM");
  std::vector<Prior> priors;
  priors.reserve(sigmas.size());
  for (const Rational& sigma : sigmas) priors.push_back(Prior::gaussian(grid, sigma));

  const RunControl& run = options.counting.run;
  options.eps = {0};
  options.scope = Scope::overfitting;
  options.accept = Accept::exact;
  for (std::size_t i = 0; i < sigmas.size(); ++i) {
    options.rule = penalised_rule(priors[i], occam.eta);
    Analysis analysis = analyze(grid.matrix, options);
    analysis.options.counting.run.note = [&](const Note& note) {
      add_note(result.notes, run,
               {"at_sigma",
                "at sigma = {sigma}, {note}",
                {{"sigma", brief_text(sigmas[i])}, {"note", note}}});
    };
    const std::vector<Quantity>& chosen = analysis.chosen;
    const std::size_t most = std::ranges::max_element(chosen, {}, typical) - chosen.begin();
    result.results.push_back({sigmas[i], analysis.ccv, analysis.mean_overfitting, chosen, most,
                              occam_report(analysis, priors[i], occam),
                              analysis.known.law->provenance()});
  }
  const Known plain = find_law(grid.matrix, result.split, options,
                               {.rule = Rule::pessimistic(),
                                .name = "ERM without a penalty",
                                .left_out_code = "unpenalised_left_out"},
                               result.notes);
  if (plain.law) result.unpenalised_ccv = LawReader(*plain.law, options.confidence).ccv();
  return result;
}

}  // namespace overfit
