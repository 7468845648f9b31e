// The options of `analyze`, for every command that runs an analysis.
#pragma once

#include "cli/command.hpp"
#include "overfit/analysis/analyze.hpp"

namespace overfit::cli {

[[nodiscard]] Options analysis_options();

/// Reads the matrix, analyses it, and shows the notes.
[[nodiscard]] Analysis requested_analysis(const Arguments& arguments, Console& console);

}  // namespace overfit::cli
