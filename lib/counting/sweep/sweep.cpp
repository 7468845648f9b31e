#include "counting/sweep/sweep.hpp"

#include <algorithm>
#include <new>

#include "core/work.hpp"
#include "counting/memory_limit.hpp"
#include "counting/planner.hpp"
#include "counting/sweep/cost.hpp"
#include "counting/sweep/dry_run.hpp"
#include "counting/sweep/level_loop.hpp"
#include "counting/sweep/order.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace sweep {
namespace {

constexpr double effort_for_a_forecast = 5e8;
constexpr double effort_for_progress = 1e8;
/// Of a rival engine's whole run. The dry run runs on one thread, and may take twice its effort.
constexpr double effort_against_a_rival = 1.0 / 16;

double operations_allowed(const CountOptions& options) {
  return static_cast<double>(std::max(1L, options.max_work_seconds)) * operations_per_second;
}

DryRunLimits dry_run_limits(const CountOptions& options, double effort) {
  return {effort, operations_allowed(options), static_cast<double>(options.max_memory_bytes)};
}

/// The share of the work that is over when `part` of the way to `level` is. The last way leads from
/// the last level to the tally.
double share_done(const DryRun& estimate, long depth, long level, double part) {
  if (!estimate.is_whole(depth)) {
    return (static_cast<double>(level) + part) / static_cast<double>(depth + 2);
  }
  const double before = level == 0 ? 0 : estimate.milestones[level - 1];
  return (before + part * (estimate.milestones[level] - before)) / estimate.operations;
}

void check_counted_work(const Integer& operations, const Plan& plan, long level,
                        const CountOptions& options) {
  if (operations <= estimate_margin * operations_allowed(options)) return;
  throw LimitError(Note("work_limit",
                        "at object {object} of {objects}, the sweep has come to {time} of one "
                        "core, far past the limit of {limit}",
                        {{"object", level},
                         {"objects", plan.depth()},
                         {"time", duration_text(operations / operations_per_second)},
                         {"limit", duration_text(options.max_work_seconds)}})
                       .advise("`max_work` lifts it"));
}

Tally count_level_by_level(const CountingJob& job, const CountOptions& options) {
  Plan plan(job);
  if (plan.obstacle()) throw LimitError(*plan.obstacle());
  const runs::Task task = order_task(job, plan, options.run);
  LevelHooks hooks{.check_work = [&](const Integer& operations, long level) {
    check_counted_work(operations, plan, level, options);
  }};
  if (options.run.progress) {
    const DryRun estimate =
        dry_run(plan, dry_run_limits(with_all_memory(options), effort_for_progress), options.run);
    hooks.progress = [&, estimate](long goal, double part) {
      options.run.progress({job.stage, share_done(estimate, plan.depth(), goal, part)});
    };
  }
  return run_levels(plan, task, options, hooks);
}

}  // namespace
}  // namespace sweep

Forecast forecast_sweep(const CountingJob& job, const CountOptions& options) {
  sweep::Plan plan(job);
  if (plan.obstacle()) return {0, plan.obstacle()};
  // On a vast matrix, even to put the objects in order takes seconds.
  const Integer steps = Integer(sweep::step_operations(plan, plan.depth() / 2)) * plan.depth();
  const double rival = job.rival_operations.get_d();
  sweep::DryRunLimits limits = sweep::dry_run_limits(options, sweep::effort_for_a_forecast);
  if (rival > 0) {
    limits.effort = std::min(limits.effort, rival * sweep::effort_against_a_rival);
    limits.operations = std::min(limits.operations, rival);
  }
  if (steps > limits.operations) return {steps, {}};

  plan.reorder(sweep::most_disputed_first(plan, options.run), options.run);
  const sweep::DryRun estimate = dry_run(plan, limits, options.run);
  Forecast forecast{Integer(estimate.operations), {}};
  // A dry run that the rival cut short can be far too low, and must not win.
  if (limits.effort < sweep::effort_for_a_forecast && !estimate.is_whole(plan.depth())) {
    forecast.operations += job.rival_operations;
  }
  if (estimate.clearly_too_large)
    forecast.obstacle = past_memory("sweep", options.max_memory_bytes);
  return forecast;
}

Tally count_by_sweep(const CountingJob& job, const CountOptions& options) {
  try {
    return sweep::count_level_by_level(job, options);
  } catch (const std::bad_alloc&) {
    throw LimitError(
        Note("memory_limit", "the system gave the sweep less memory than `max_memory`"));
  }
}

}  // namespace overfit
