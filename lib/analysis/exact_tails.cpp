#include "analysis/exact_tails.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "core/runs/checkpoint.hpp"
#include "core/work.hpp"
#include "counting/count_task.hpp"
#include "counting/event/event.hpp"
#include "counting/forecast_count.hpp"
#include "counting/planner.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

/// A law that takes less is not worth a second forecast.
constexpr long operations_of_a_cheap_law = 100'000'000;

CountingJob job_of(const Analysis& analysis, const LawQuestion& question) {
  return counting_job(analysis.matrix, analysis.split, question.rule);
}

PartialLaw counted_tails(const Analysis& analysis, const LawQuestion& question, bool is_forecast) {
  const std::vector<Rational> shares = count_by_event(job_of(analysis, question), question.eps,
                                                      analysis.options.counting, is_forecast);
  PartialLaw partial{{.rule = question.rule.name(),
                      .engine = std::string(event_method),
                      .notes = question.rule.definition().notes}};
  for (std::size_t i = 0; i < shares.size(); ++i) partial.tails[question.eps[i]] = shares[i];
  return partial;
}

/// A low limit ends a forecast early.
std::optional<Integer> law_within(const Analysis& analysis, const Rule& rule,
                                  const Integer& operations) {
  CountOptions options = analysis.options.counting;
  options.max_work_seconds =
      std::min<Integer>(options.max_work_seconds, operations / operations_per_second + 1).get_si();
  return forecast_count(analysis.matrix, analysis.split, rule, options);
}

}  // namespace

PartialLaw tails_by_event(const Analysis& analysis, const LawQuestion& question) {
  return counted_tails(analysis, question, false);
}

std::optional<PartialLaw> EventChoice::tails_if_cheaper() {
  if (is_out_of_reach_) return {};
  const auto& checkpoint = analysis_.options.counting.run.checkpoint;
  if (checkpoint && checkpoint->find(count_subject(job_of(analysis_, question_))) != nullptr)
    return {};
  std::optional<Integer> law = law_within(analysis_, question_.rule, 0);
  if (law && *law < operations_of_a_cheap_law) return {};
  const std::optional<Integer> event = forecast(law.value_or(0));
  is_out_of_reach_ = !event && !law;
  if (!event) return {};
  if (!law && *event > operations_per_second) law = law_within(analysis_, question_.rule, *event);
  return law && *law <= *event ? std::nullopt : count();
}

std::optional<PartialLaw> EventChoice::tails_if_in_reach() {
  return !is_out_of_reach_ && forecast(0) ? count() : std::nullopt;
}

std::optional<Integer> EventChoice::forecast(const Integer& rival) const {
  CountingJob job = job_of(analysis_, question_);
  job.rival_operations = rival;
  const CountOptions& options = analysis_.options.counting;
  Forecast made = forecast_event(job, question_.eps, options);
  if (made.obstacle || !within_work_limit(made.operations, options.max_work_seconds)) return {};
  return std::move(made.operations);
}

std::optional<PartialLaw> EventChoice::count() try {
  return counted_tails(analysis_, question_, true);
} catch (const LimitError&) {
  is_out_of_reach_ = true;
  return {};
}

}  // namespace overfit
