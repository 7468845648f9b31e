#pragma once

#include <cstdint>
#include <vector>

#include "families/column_set.hpp"
#include "overfit/core/data_set.hpp"
#include "overfit/core/error_matrix.hpp"
#include "overfit/core/run_control.hpp"

namespace overfit {

struct OrderedColumns {
  ErrorMatrix matrix;
  /// For each column of the matrix, its index in the set.
  std::vector<std::uint32_t> sources;
};

/// The columns with at most `max_errors` errors: by error count, then by their sets of errors in
/// lexicographic order. Throws InputError if there is none.
[[nodiscard]] OrderedColumns in_standard_order(const ColumnSet& columns, long max_errors,
                                               const DataSet& data, const RunControl& run);

}  // namespace overfit
