// Columns of a matrix that may hold something else than errors, and the ways on.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "io/read/error_grid.hpp"
#include "io/read/hints.hpp"

namespace overfit::reading {

// `names` and `left_out` have an entry for each of the table's columns; the ids are left out.

/// If a name says that 1 means the opposite of what it was read as.
void doubt_sense(Input& input, std::string_view name, Sense sense,
                 const MatrixReadOptions& options);

/// Folds, true classes, sums, predictions and right answers, by their names.
void doubt_column_names(const Table& table, Names names, const std::vector<bool>& left_out,
                        const MatrixReadOptions& options);

/// A first or last column that alternates or is sorted, as no classifier's errors are.
void doubt_column_values(const Table& table, Names names, const ErrorGrid& grid,
                         const MatrixReadOptions& options);

/// For a first column of decimals that was taken for ids.
void doubt_measured_ids(const Table& table, const MatrixReadOptions& options);

/// Why a cell of the latest row is no 0 or 1, with the option that would explain it.
[[nodiscard]] Note explained_cell(const Table& table, const Row& row, std::size_t column,
                                  Names names, const std::vector<bool>& left_out,
                                  const MatrixReadOptions& options);

/// For a data set that was given as a matrix.
[[nodiscard]] Note as_data_set(const Note& cause);

}  // namespace overfit::reading
