#pragma once

#include <cstdint>

#include "overfit/core/run_control.hpp"
#include "verify/extremal/family_scorer.hpp"
#include "verify/extremal/problem.hpp"

namespace overfit::verify {

/// The best family of a few seeded hill climbs, which share the allowance. Each family is
/// counted exactly; where that would cost too much, a climb has fewer columns.
[[nodiscard]] FoundFamily search_locally(const ExtremalProblem& problem, Allowance allowance,
                                         std::uint64_t seed, const RunControl& run);

}  // namespace overfit::verify
