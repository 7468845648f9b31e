#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "overfit/bounds/prior.hpp"
#include "overfit/core/error_matrix.hpp"

namespace overfit {

struct PriorFile {
  Prior prior;
  /// What was read and what was assumed, a line each, for the user to see.
  std::vector<std::string> notes;
};

/// Reads exact masses for the columns of `matrix`: a row "name, mass" for each, in any order, where
/// a column that is left out has the mass 0; or bare masses in the order of the columns as they
/// were given, in one column or one row. A header is optional. `name` stands for the input in
/// messages. Throws InputError, naming the line and the value, and as `Prior::from_masses` does.
[[nodiscard]] PriorFile read_prior(std::istream& in, const std::string& name,
                                   const ErrorMatrix& matrix);

[[nodiscard]] PriorFile read_prior(const std::string& path, const ErrorMatrix& matrix);

}  // namespace overfit
