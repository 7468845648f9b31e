// Which row of a matrix is a header, and which column holds ids. All look at a table before it
// begins.
#pragma once

#include "io/read/table.hpp"

namespace overfit::reading {

/// Most rows are one string of digits, such as 0110, perhaps after an id.
[[nodiscard]] bool holds_bit_strings(const Table& table);

/// A row with a slip in it is no header: it is then refused at that cell.
[[nodiscard]] bool has_matrix_header(const Table& table);
[[nodiscard]] bool has_matrix_ids(const Table& table, bool header);

/// Names may be 0.0 and 1.0, or False and True. They then stand in that order, or are spelled
/// unlike the cells below, or stand beside a corner that is unlike the ids.
void doubt_first_row(const Table& table, bool ids);

}  // namespace overfit::reading
