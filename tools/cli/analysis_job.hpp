// What the options of an analysis mean. The Python package shares this, so it has no console.
#pragma once

#include <functional>

#include "cli/arguments.hpp"
#include "cli/matrix_input.hpp"
#include "overfit/analysis/analyze.hpp"

namespace overfit::cli {

/// All but the penalised rule and `--eps all`, which need the matrix.
[[nodiscard]] AnalysisOptions chosen_analysis(const Arguments& arguments, CountOptions counting);

/// The options' own values, or the attainable ones for `--eps all`.
[[nodiscard]] std::vector<Rational> chosen_eps(const Arguments& arguments, Split split);

/// Reads the masses that --prior names, if it is neither uniform nor q.
using PriorReader = std::function<Prior(const ErrorMatrix&)>;

/// `analyze`, with --best, the penalised rule, the inverted ladder and Occam's razor where they are
/// asked for.
[[nodiscard]] Analysis analyze_as_asked(MatrixInput input, AnalysisOptions options,
                                        const Arguments& arguments, const PriorReader& read_masses);

/// Throws InputError unless an analysis with these options has laws that stand for it.
void check_has_laws(const AnalysisOptions& options);

}  // namespace overfit::cli
