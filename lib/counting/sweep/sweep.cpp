#include "counting/sweep/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <new>

#include "core/parallel.hpp"
#include "counting/sweep/cost.hpp"
#include "counting/sweep/finish.hpp"
#include "counting/sweep/order.hpp"
#include "counting/sweep/sweeper.hpp"
#include "counting/work.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

/// How far a sampled forecast may be off, before it is held against a job or a job against it.
constexpr long sweep_forecast_margin = 4;

/// The share of the work that is over when `part` of the step to level `step` is.
double sweep_progress(const sweep::Trial& trial, long depth, long step, double part) {
  if (!trial.complete) return (static_cast<double>(step) + part) / static_cast<double>(depth + 2);
  const double before = step == 0 ? 0 : trial.milestones[step - 1];
  return (before + part * (trial.milestones[step] - before)) / trial.operations;
}

Tally sweep_levels(const CountingJob& job, const CountOptions& options) {
  sweep::Plan plan(job);
  if (!plan.obstacle().empty()) throw LimitError(plan.obstacle());
  report_progress(options.run, job.stage, 0);
  const sweep::Trial trial = sweep::choose_order(plan, options);

  long step = 0;
  CountOptions by_step = options;
  if (options.run.progress) {
    by_step.run.progress = [&](const Progress& part) {
      options.run.progress({job.stage, sweep_progress(trial, plan.depth(), step, part.done)});
    };
  }
  sweep::Sweeper sweeper(plan, by_step);
  sweep::Level level = sweeper.first_level();
  for (step = 1; step <= plan.depth(); ++step) {
    level = sweeper.advance(level);
    const auto seconds = static_cast<long>(sweeper.operations() / operations_per_second);
    if (seconds / sweep_forecast_margin >= std::max(1L, options.max_work_seconds)) {
      throw LimitError(fmt::format(
          "at object {} of {}, the sweep has done {} of work, and the limit is {}", step,
          plan.depth(), duration_text(seconds), duration_text(options.max_work_seconds)));
    }
  }
  return sweep::finish(plan, level, by_step.run);
}

}  // namespace

Forecast forecast_sweep(const CountingJob& job, const CountOptions& options) {
  sweep::Plan plan(job);
  if (!plan.obstacle().empty()) return {0, plan.obstacle()};
  const sweep::Trial trial = sweep::choose_order(plan, options);
  Forecast forecast{Integer(trial.operations), {}};
  const long margin = trial.exact ? 1 : sweep_forecast_margin;
  if (trial.peak_bytes > margin * static_cast<double>(options.max_memory_bytes)) {
    forecast.obstacle = fmt::format("the states of sweep would not fit in the {} of --max-memory",
                                    sweep::memory_text(options.max_memory_bytes));
  }
  return forecast;
}

Tally count_by_sweep(const CountingJob& job, const CountOptions& options) {
  try {
    return sweep_levels(job, options);
  } catch (const std::bad_alloc&) {
    throw LimitError(
        fmt::format("the system gave the sweep less memory than the {} of --max-memory",
                    sweep::memory_text(options.max_memory_bytes)));
  }
}

}  // namespace overfit
