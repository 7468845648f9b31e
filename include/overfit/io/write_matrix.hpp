#pragma once

#include <iosfwd>

#include "overfit/core/error_matrix.hpp"

namespace overfit {

/// Writes comma-separated 0 and 1 under a header of names, a row for each object. Object ids, if
/// the matrix has them, stand in a first column with an empty header cell. `read_matrix` gives the
/// same matrix and names back. Throws InputError for a name that has a NUL byte.
void write_matrix(std::ostream& out, const ErrorMatrix& matrix);

}  // namespace overfit
