// Picks an engine from forecasts that count operations, so the choice is the same everywhere.
#pragma once

#include <string_view>
#include <vector>

#include "counting/engine.hpp"

namespace overfit {

/// The refusal of an exact count, with what its user can do instead.
[[nodiscard]] Note with_ways_on(const Note& refusal);

/// `count_outcomes`, whose refusal lacks those ways on.
[[nodiscard]] OutcomeLaw count_or_refuse(const ErrorMatrix& matrix, Split split, const Rule& rule,
                                         const CountOptions& options);

[[nodiscard]] CountingJob counting_job(const ErrorMatrix& matrix, Split split, const Rule& rule);

/// Null if there is none of that name.
[[nodiscard]] const EngineEntry* find_engine(std::string_view name);

/// Throws InputError unless they are positive.
void check_limits(const CountOptions& options);

/// The options that a forecast is held to: with the memory that the system grants to so many ranks.
/// If both limits are lifted they stay so, and only the run itself can be refused.
[[nodiscard]] CountOptions with_memory_of(std::size_t ranks, CountOptions options);

/// The engines that fit the job and its limits, the cheapest first. Throws if there is none.
[[nodiscard]] std::vector<const EngineEntry*> plan_count(const CountingJob& job,
                                                         const CountOptions& options);

}  // namespace overfit
