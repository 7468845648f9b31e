// Picks an engine from forecasts that count operations, so the choice is the same everywhere.
#pragma once

#include <string_view>
#include <vector>

#include "counting/engine.hpp"

namespace overfit {

inline constexpr std::string_view ways_on =
    "Use --engine sample for an estimate, --best N for the N columns with the fewest errors, or a "
    "higher --max-work or --max-memory";

[[nodiscard]] CountingJob counting_job(const ErrorMatrix& matrix, Split split, const Rule& rule);

/// Null if there is none of that name.
[[nodiscard]] const EngineEntry* find_engine(std::string_view name);

/// Throws InputError unless they are positive.
void check_limits(const CountOptions& options);

/// The limit on memory is each rank's, and a sweep has the memory of them all.
[[nodiscard]] CountOptions with_all_memory(CountOptions options);

/// The engines that fit the job and its limits, the cheapest first. Throws if there is none.
[[nodiscard]] std::vector<const EngineEntry*> plan_count(const CountingJob& job,
                                                         const CountOptions& options);

}  // namespace overfit
