#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "overfit/core/error_matrix.hpp"

namespace overfit {

struct MatrixReadOptions {};

struct MatrixFile {
  ErrorMatrix matrix;
  /// What was read and what was assumed, a line each, for the user to see.
  std::vector<std::string> notes;
};

/// Reads a row for each object and a column for each classifier, with 1 for an error. `name` stands
/// for the input in messages. Throws InputError, naming the line and the value, and LimitError.
[[nodiscard]] MatrixFile read_matrix(std::istream& in, const std::string& name,
                                     const MatrixReadOptions& options = {});

[[nodiscard]] MatrixFile read_matrix(const std::string& path,
                                     const MatrixReadOptions& options = {});

}  // namespace overfit
