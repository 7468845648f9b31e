#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "overfit/bounds/prior.hpp"
#include "overfit/core/error_matrix.hpp"
#include "overfit/core/run_control.hpp"
#include "overfit/io/frame.hpp"
#include "overfit/io/read_layout.hpp"

namespace overfit {

struct PriorReadOptions {
  RunControl run;
  /// As in TableLayout.
  std::optional<std::string> encoding;
};

struct PriorFile {
  Prior prior;
  /// `found.notes` as text, in the spelling of the options' `run`.
  std::vector<std::string> notes;
  ReadFindings found;
};

/// Reads exact masses for the columns of `matrix`: a row "name, mass" for each, in any order, where
/// a column that is left out has the mass 0; or bare masses in the order of the columns as they
/// were given, in one column or one row. A title, a header and an index are optional. Masses that
/// sum to at most 10^-12 above 1 are divided by their sum. `name` stands for the input in messages.
/// Throws InputError, naming the line and the value, and as `Prior::from_masses` does.
[[nodiscard]] PriorFile read_prior(std::istream& in, const std::string& name,
                                   const ErrorMatrix& matrix, const PriorReadOptions& options = {});

[[nodiscard]] PriorFile read_prior(const std::string& path, const ErrorMatrix& matrix,
                                   const PriorReadOptions& options = {});

/// The masses are the last column. Their names are the column before it, or else the index; but an
/// index 0, 1, 2, ... holds names only if the matrix has such names.
[[nodiscard]] PriorFile read_prior(const Frame& frame, const ErrorMatrix& matrix,
                                   const PriorReadOptions& options = {});

}  // namespace overfit
