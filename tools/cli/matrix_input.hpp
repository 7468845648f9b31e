#pragma once

#include <optional>

#include "cli/command.hpp"
#include "overfit/core/error_matrix.hpp"
#include "overfit/core/outcome_law.hpp"

namespace overfit::cli {

/// The positional MATRIX, and the options that say how to read it.
[[nodiscard]] Options matrix_options();

struct MatrixInput {
  ErrorMatrix matrix;
  /// If MATRIX is a saved result.
  std::optional<Laws> laws;
  /// What the reader said, without the path of the file.
  std::vector<std::string> notes;
};

/// Reads MATRIX, or gives the built-in example if there is none, and notes what was read.
[[nodiscard]] MatrixInput chosen_input(const Arguments& arguments, Console& console);

[[nodiscard]] inline ErrorMatrix chosen_matrix(const Arguments& arguments, Console& console) {
  return chosen_input(arguments, console).matrix;
}

}  // namespace overfit::cli
