// The engine that counts the event delta >= eps and no law. docs/engines.md describes the method.
#pragma once

#include <string_view>
#include <vector>

#include "core/runs/task.hpp"
#include "counting/engine.hpp"

namespace overfit {

inline constexpr std::string_view event_method = "event";

/// As `forecast_sweep`, for all the eps together. Random ties are an obstacle.
[[nodiscard]] Forecast forecast_event(const CountingJob& job, const std::vector<Rational>& eps,
                                      const CountOptions& options);

/// As `count_event`. Unless the caller has seen a forecast, one is made if the count is not short.
[[nodiscard]] std::vector<Rational> count_by_event(const CountingJob& job,
                                                   const std::vector<Rational>& eps,
                                                   const CountOptions& options, bool is_forecast);

/// A helping rank's part. `rest` is what follows the job in the task's subject.
void help_event(const CountingJob& job, runs::ByteReader& rest, const runs::Task& task,
                const CountOptions& options);

}  // namespace overfit
