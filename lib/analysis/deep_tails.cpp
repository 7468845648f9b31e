#include "analysis/deep_tails.hpp"

#include "analysis/notes.hpp"
#include "analysis/quantities.hpp"
#include "counting/planner.hpp"
#include "counting/sample/deep_tail.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

void estimate_rung(Analysis& analysis, const Rule& rule, Quantity CurvePoint::*rung,
                   std::string_view name) {
  constexpr long few_successes = 100;
  const AnalysisOptions& options = analysis.options;
  const SamplingOptions& sampling = options.counting.sampling;
  const CountingJob job = counting_job(analysis.matrix, analysis.split, rule);
  DeepTails tails(job, options.counting);
  for (CurvePoint& point : analysis.curve) {
    const DeepTailEstimate tail = tails.estimate(point.eps, options.confidence);
    if (tail.estimate) point.*rung = *tail.estimate;
    const long successes = tail.estimate
                               ? tail.successes
                               : floor(representative(point.*rung) * sampling.samples).get_si();
    if (successes >= few_successes || tail.bound == 0) continue;
    const Note wide("wide_deep_tail",
                    "the interval for {quantity} at eps = {eps} is wide: {successes} of {samples} "
                    "samples succeeded, since a sample succeeds with the value's share of "
                    "a bound on it",
                    {{"quantity", name},
                     {"eps", point.eps.get_str()},
                     {"successes", successes},
                     {"samples", sampling.samples}});
    add_note(analysis.notes, options.counting.run, wide.advise("more `samples` narrow it"));
  }
}

}  // namespace

void check_deep_tails(const AnalysisOptions& options) {
  if (!options.deep_tail) return;
  if (options.counting.engine != Engine::sample || options.scope == Scope::bounds) {
    throw InputError(Note("deep_tail_without_sampling",
                          "`deep_tail` is a way to sample: it needs `engine=sample`, and a count"));
  }
  if (options.eps.empty()) {
    throw InputError(
        Note("deep_tail_without_eps", "`deep_tail` samples for each eps anew: give `eps`"));
  }
}

void estimate_deep_tails(Analysis& analysis) {
  estimate_rung(analysis, analysis.options.rule, &CurvePoint::overfitting, "R");
  analysis.method.deep_tails = true;
  if (!analysis.uniform_law) return;
  analysis.uniform_method.deep_tails = true;
  estimate_rung(analysis, Rule::discrepancy(), &CurvePoint::uniform, "the uniform functional");
  for (CurvePoint& point : analysis.curve) {
    point.splitting = quotient(point.uniform, point.overfitting);
    point.similarity = quotient(point.union_bound, point.uniform);
  }
}

}  // namespace overfit
