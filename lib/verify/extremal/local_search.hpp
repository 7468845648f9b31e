#pragma once

#include <cstdint>

#include "overfit/core/run_control.hpp"
#include "verify/extremal/problem.hpp"

namespace overfit::verify {

/// The best family of a few seeded hill climbs, which share this many operations. Each family is
/// counted exactly; where that would cost too much, a climb starts from fewer columns.
[[nodiscard]] FoundFamily search_locally(const ExtremalProblem& problem, long operations,
                                         std::uint64_t seed, const RunControl& run);

}  // namespace overfit::verify
