#pragma once

#include "cli/command.hpp"
#include "cli/count_job.hpp"

namespace overfit::cli {

/// The engine, its limits, its threads and its checkpoint.
[[nodiscard]] Options counting_options();
[[nodiscard]] CountOptions chosen_counting(const Arguments& arguments, Console& console);

}  // namespace overfit::cli
