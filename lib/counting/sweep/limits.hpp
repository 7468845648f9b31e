// A sweep against its limits: by a forecast before it runs, and by counting while it runs.
#pragma once

#include <string_view>

#include "counting/engine.hpp"
#include "counting/sweep/recurrence.hpp"

namespace overfit::sweep {

[[nodiscard]] double operations_allowed(const CountOptions& options);

/// What a forecast may spend: little beside the limit on work, and beside the forecast of a rival
/// engine, which is 0 if there is none.
[[nodiscard]] double forecast_effort(const CountOptions& options, const Integer& rival);

/// From a dry run, for `passes` runs that share the states and come one after another.
[[nodiscard]] Forecast forecast_levels(const Recurrence& recurrence, const CountOptions& options,
                                       const Integer& rival, std::size_t passes,
                                       std::string_view engine);

/// Throws LimitError if the next level, at twice the work of the last, would bring the total past
/// twice the limit. So a job that needs under two thirds of the limit always passes.
void check_counted_work(const Integer& operations, const Integer& last_level,
                        const CountOptions& options, std::string_view engine);

}  // namespace overfit::sweep
