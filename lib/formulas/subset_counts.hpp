// How an ERM learns on the subsets, of every size, of the objects on which some column errs.
#pragma once

#include <cstddef>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "overfit/formulas/formulas.hpp"

namespace overfit {

/// A weight for each size j from 0 to n. It is whole except under random ties.
using BySize = std::vector<Rational>;

/// c(a,s,j), by (a,s).
using SubsetCounts = std::map<std::pair<std::size_t, long>, BySize>;

/// Throws InputError for any rule but the four that minimise the training errors.
[[nodiscard]] Rule erm_named(std::string_view name);

/// The objects on which some column errs.
[[nodiscard]] std::vector<long> erring_objects(const ErrorMatrix& matrix);

/// Throws LimitError, before any count, unless they and `other_operations` are within the limit.
[[nodiscard]] SubsetCounts count_subsets(const ErrorMatrix& matrix, const Rule& rule,
                                         const Integer& other_operations, const Limits& limits,
                                         const RunControl& run);

}  // namespace overfit
