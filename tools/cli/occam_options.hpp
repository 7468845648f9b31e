#pragma once

#include "cli/command.hpp"
#include "cli/matrix_input.hpp"
#include "overfit/analysis/analyze.hpp"

namespace overfit::cli {

/// --eta and --prior.
[[nodiscard]] Options occam_options();

/// Whether --rule names penalised ERM, which cannot be made before the matrix is read.
[[nodiscard]] bool asks_for_penalised_rule(const Arguments& arguments);

/// `analyze`, with the penalised rule, the inverted ladder and Occam's razor where they are asked
/// for.
[[nodiscard]] Analysis analyze_with_occam(const MatrixInput& input, AnalysisOptions options,
                                          const Arguments& arguments, Console& console);

}  // namespace overfit::cli
