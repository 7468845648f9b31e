// The engine that counts the event delta >= eps and no law. docs/engines.md describes the method.
#pragma once

#include "core/runs/task.hpp"
#include "counting/engine.hpp"

namespace overfit {

inline constexpr const char* event_method = "event";

/// As `forecast_sweep`, for all of the problem's eps together. Random ties are an obstacle.
[[nodiscard]] Forecast forecast_event(const CountProblem& problem, const CountOptions& options);

/// The partitions with delta >= eps, by the index of the eps. If the problem has no forecast, one
/// is made unless the count is short. Throws InputError for random ties, and as `count_by_sweep`
/// does.
[[nodiscard]] Tally count_by_event(const CountProblem& problem, const CountOptions& options);

/// A helping rank's part. `rest` is what follows the problem in the task's subject.
void help_event(const CountProblem& problem, runs::ByteReader& rest, const runs::Task& task,
                const CountOptions& options);

}  // namespace overfit
