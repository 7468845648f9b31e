#pragma once

#include <vector>

#include "bounds/combinatorial/shared/job.hpp"

namespace overfit::combinatorial {

/// Throws LimitError, through `Job::charge`, if it is to be skipped.
using Formula = Counts(Job&);

struct TableRow {
  BoundDescription description;
  Formula* formula;
};

[[nodiscard]] const std::vector<TableRow>& bound_table();

}  // namespace overfit::combinatorial
