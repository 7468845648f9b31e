// What the options of a count mean. The Python package shares this, so it has no console.
#pragma once

#include "cli/arguments.hpp"
#include "overfit/counting/count_outcomes.hpp"

namespace overfit::cli {

/// The engine, its limits and its samples.
[[nodiscard]] CountOptions chosen_count(const Arguments& arguments, RunControl run);

[[nodiscard]] Rational chosen_confidence(const Arguments& arguments);

/// Throws InputError if an option of a sample is given for an exact count.
void check_only_if_sampled(const Arguments& arguments, bool sampled);

}  // namespace overfit::cli
