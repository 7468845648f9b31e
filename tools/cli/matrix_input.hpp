#pragma once

#include "cli/command.hpp"
#include "overfit/core/error_matrix.hpp"

namespace overfit::cli {

/// The positional MATRIX, and the options that say how to read it.
[[nodiscard]] Options matrix_options();

/// Reads MATRIX, or gives the built-in example if there is none, and notes what was read.
[[nodiscard]] ErrorMatrix chosen_matrix(const Arguments& arguments, Console& console);

}  // namespace overfit::cli
