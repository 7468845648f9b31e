#pragma once

#include "cli/command.hpp"
#include "overfit/counting/count_outcomes.hpp"

namespace overfit::cli {

/// The engine, its limits, its threads and its checkpoint.
[[nodiscard]] Options counting_options();
[[nodiscard]] CountOptions chosen_counting(const Arguments& arguments, Console& console);
[[nodiscard]] Rational chosen_confidence(const Arguments& arguments);

}  // namespace overfit::cli
