// The options of `analyze`, for every command that runs an analysis.
#pragma once

#include <functional>

#include "cli/command.hpp"
#include "overfit/analysis/analyze.hpp"

namespace overfit::cli {

[[nodiscard]] Options analysis_options();

/// Reads the matrix or the saved result, analyses it, shows the notes, saves it if asked to, and
/// hands it to `present`.
void run_analysis(const Arguments& arguments, Console& console,
                  const std::function<void(const Analysis&)>& present);

}  // namespace overfit::cli
