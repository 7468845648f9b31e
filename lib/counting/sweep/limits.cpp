#include "counting/sweep/limits.hpp"

#include <algorithm>
#include <new>

#include "core/work.hpp"
#include "counting/memory_limit.hpp"
#include "counting/sweep/dry_run.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::sweep {

double operations_allowed(const CountOptions& options) {
  return static_cast<double>(std::max(1L, options.max_work_seconds)) * operations_per_second;
}

double forecast_effort(const CountOptions& options, const Integer& rival) {
  const double allowed = operations_allowed(options);
  const double effort = std::min(allowed / 4, std::clamp(allowed / 300, 6e8, 3e9));
  return rival > 0 ? std::min(effort, rival.get_d() / 12) : effort;
}

Forecast forecast_levels(const Recurrence& recurrence, const CountOptions& options,
                         const Integer& rival, std::size_t passes, std::string_view engine) try {
  DryRunLimits limits{forecast_effort(options, rival), operations_allowed(options),
                      static_cast<double>(options.max_memory_bytes) * static_cast<double>(passes)};
  if (rival > 0) limits.operations = std::min(limits.operations, rival.get_d());
  const DryRun estimate = dry_run(recurrence, limits, options.run);
  Forecast forecast{Integer(estimate.operations), {}};
  // A dry run that was cut short can be far too low, and must not win against a rival.
  if (!estimate.is_whole(recurrence.depth())) forecast.operations += rival;
  if (estimate.outgrows(limits.bytes))
    forecast.obstacle = past_memory(engine, options.max_memory_bytes);
  return forecast;
} catch (const std::bad_alloc&) {
  return {0, past_memory(engine, usable_memory())};
}

void check_counted_work(const Integer& operations, const Integer& last_level,
                        const CountOptions& options, std::string_view engine) {
  if (within_work_limit(operations / 2 + last_level, options.max_work_seconds)) return;
  throw LimitError(
      Note("work_limit",
           "{job} has worked for {time} of one core, and would end far past the limit of {limit}",
           {{"job", engine},
            {"time", duration_text(ceil(ratio(operations, operations_per_second)))},
            {"limit", duration_text(options.max_work_seconds)}})
          .advise("`max_work` lifts it"));
}

}  // namespace overfit::sweep
