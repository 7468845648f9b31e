#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "bounds/combinatorial/shared/job.hpp"

namespace overfit::combinatorial {

/// Both throw LimitError, through `Job::charge`, if the bound is to be skipped.
using Formula = Counts(Job&);
using EnclosedFormula = Enclosures(Job&);

/// How a bound changes as eps rises.
enum class Course {
  unknown,
  steps,  ///< Only where s(m) or s(m - 1) does, for the m of some column.
  falls,  ///< Likewise, and never upwards.
};

struct TableRow {
  BoundDescription description;
  std::function<Formula> formula;
  /// Empty if the bound has no quicker form.
  std::function<EnclosedFormula> enclosed;
  Course course = Course::unknown;
};

[[nodiscard]] const std::vector<TableRow>& bound_table();

/// Throws InputError, which lists the names, if there is no such bound.
[[nodiscard]] const TableRow& row_named(std::string_view name);

/// The bound at the job's eps, on the budget that the job has left. Both throw LimitError.
[[nodiscard]] CombinatorialBound exact_bound(const TableRow& row, Job& job);
[[nodiscard]] CombinatorialBound enclosed_bound(const TableRow& row, Job& job);

}  // namespace overfit::combinatorial
