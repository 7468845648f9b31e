#pragma once

#include <iosfwd>

#include "overfit/core/error_matrix.hpp"

namespace overfit {

/// Writes comma-separated 0 and 1 under a header of names, a row for each object. Object ids, if
/// the matrix has them, stand in a first column with an empty header cell.
void write_matrix(std::ostream& out, const ErrorMatrix& matrix);

}  // namespace overfit
