#include "counting/sweep/sweep.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "counting/count_task.hpp"
#include "counting/sweep/dry_run.hpp"
#include "counting/sweep/level_loop.hpp"
#include "counting/sweep/limits.hpp"
#include "counting/sweep/order.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace sweep {
namespace {

constexpr DryRunLimits limits_for_progress{1e8, 1e300, 1e300};

/// The share of the work that is over when `part` of the way to `level` is. The last way leads from
/// the last level to the tally.
double share_done(const DryRun& estimate, long depth, long level, double part) {
  if (!estimate.is_whole(depth)) {
    return (static_cast<double>(level) + part) / static_cast<double>(depth + 2);
  }
  const double before = level == 0 ? 0 : estimate.milestones[level - 1];
  return (before + part * (estimate.milestones[level] - before)) / estimate.operations;
}

/// Puts the plan's objects in order: that of the checkpoint or of the leading rank, if there is
/// one.
runs::Task order_task(const CountingJob& job, Plan& plan, const RunControl& run) {
  runs::Task task = count_task(job, run, "sweep", {});
  if (task.layout.empty()) {
    const std::vector<long> order = most_disputed_first(plan, run);
    task.layout.assign(order.begin(), order.end());
  }
  std::vector<long> order(task.layout.begin(), task.layout.end());
  std::vector<long> objects = order;
  std::ranges::sort(objects);
  runs::require_well_formed(objects == plan.order());
  plan.reorder(std::move(order), run);
  return task;
}

}  // namespace
}  // namespace sweep

Forecast forecast_sweep(const CountingJob& job, const CountOptions& options) {
  sweep::Plan plan(job);
  if (plan.obstacle()) return {0, plan.obstacle()};
  // On a vast matrix, even to put the objects in order takes seconds.
  const Integer steps = Integer(plan.transition_operations(plan.depth() / 2)) * plan.depth();
  const Integer& rival = job.rival_operations;
  if (steps > sweep::operations_allowed(options) || (rival > 0 && steps > rival))
    return {steps, {}};
  plan.reorder(sweep::most_disputed_first(plan, options.run), options.run);
  return forecast_levels(plan, options, rival, 1, "sweep");
}

Tally count_by_sweep(const CountingJob& job, const CountOptions& options) {
  sweep::Plan plan(job);
  if (plan.obstacle()) throw LimitError(*plan.obstacle());
  const runs::Task task = sweep::order_task(job, plan, options.run);
  sweep::LevelHooks hooks{.check_work = [&](const Integer& operations, const Integer& last_level) {
    sweep::check_counted_work(operations, last_level, options, "sweep");
  }};
  if (options.run.progress) {
    const sweep::DryRun estimate = dry_run(plan, sweep::limits_for_progress, options.run);
    hooks.progress = [&, estimate](long goal, double part) {
      options.run.progress({job.stage, sweep::share_done(estimate, plan.depth(), goal, part)});
    };
  }
  return run_levels(plan, task, options, hooks).tally;
}

}  // namespace overfit
