#pragma once

#include <cstddef>
#include <vector>

#include "bounds/decide.hpp"
#include "core/ranking.hpp"

namespace overfit {

/// A column's place in a rule of the least s + bias.
struct BiasedColumn {
  std::size_t column;
  std::size_t bias;  ///< Its index among the biases.
};

/// The biases ascend strictly, and no two differ by a whole number, so columns tie only if they
/// share one. Such a tie goes to the column that is listed first.
[[nodiscard]] Ranking rank_by_biases(const std::vector<Real>& biases,
                                     std::vector<BiasedColumn> columns, Split split);

/// Puts the columns with the most errors first, and otherwise keeps their order.
void sort_pessimistically(std::vector<BiasedColumn>& columns, const ErrorMatrix& matrix);

}  // namespace overfit
