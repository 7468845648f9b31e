#include "analysis/deep_tails.hpp"

#include <fmt/core.h>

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
  for (CurvePoint& point : analysis.curve) {
    const DeepTailEstimate tail =
        estimate_deep_tail(job, options.counting, sampling, point.eps, options.confidence);
    point.*rung = tail.estimate;
    if (tail.successes >= few_successes || tail.union_bound == 0) continue;
    analysis.notes.push_back(fmt::format(
        "the interval for {} at eps = {} is wide: {} of {} samples succeeded, since a sample "
        "succeeds with the value's share of the union bound; more --samples narrow it",
        name, point.eps.get_str(), tail.successes, sampling.samples));
  }
}

}  // namespace

void check_deep_tails(const AnalysisOptions& options) {
  if (!options.deep_tail) return;
  if (options.counting.engine != Engine::sample || options.scope == Scope::bounds) {
    throw InputError("--deep-tail is a way to sample: it needs --engine sample, and a count");
  }
  if (options.eps.empty()) throw InputError("--deep-tail samples for each eps anew: give --eps");
}

void estimate_deep_tails(Analysis& analysis) {
  estimate_rung(analysis, analysis.options.rule, &CurvePoint::overfitting, "R");
  if (!analysis.uniform_law) return;
  estimate_rung(analysis, Rule::discrepancy(), &CurvePoint::uniform, "the uniform functional");
  for (CurvePoint& point : analysis.curve) {
    point.splitting = quotient(point.uniform, point.overfitting);
    point.similarity = quotient(point.union_bound, point.uniform);
  }
}

}  // namespace overfit
