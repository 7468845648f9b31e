// The options of `analyze`, for every command that runs an analysis.
#pragma once

#include <functional>

#include "cli/command.hpp"
#include "overfit/analysis/analyze.hpp"

namespace overfit::cli {

[[nodiscard]] Options analysis_options();

struct AnalysisRun {
  Analysis analysis;
  /// As in `MatrixInput`.
  std::vector<std::string> input_notes;
};

/// Reads the matrix or the saved result, analyses it, shows the notes, saves it if asked to, and
/// hands it to `present`.
void run_analysis(const Arguments& arguments, Console& console,
                  const std::function<void(const AnalysisRun&)>& present);

}  // namespace overfit::cli
