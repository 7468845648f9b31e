// A sweep from its first level, or a saved one, to its tally, on any number of ranks.
#pragma once

#include <functional>

#include "core/runs/task.hpp"
#include "counting/sweep/plan.hpp"

namespace overfit::sweep {

/// Only the leading rank calls these.
struct LevelHooks {
  /// `part` of the way to level `goal` is over. The goal after the last level is the tally.
  std::function<void(long goal, double part)> progress;
  /// Throws if all ranks' work up to this level is too much.
  std::function<void(const Integer& operations, long level)> check_work;
};

/// Puts the plan's objects in order: that of the checkpoint or of the leading rank, if there is
/// one.
[[nodiscard]] runs::Task order_task(const CountingJob& job, Plan& plan, const RunControl& run);

/// On a helper, the tally is of no use.
[[nodiscard]] Tally run_levels(const Plan& plan, const runs::Task& task,
                               const CountOptions& options, const LevelHooks& hooks);

}  // namespace overfit::sweep
