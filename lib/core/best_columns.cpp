#include "overfit/core/best_columns.hpp"

#include <algorithm>
#include <numeric>

namespace overfit {

ErrorMatrix best_columns(const ErrorMatrix& matrix, std::size_t count) {
  if (count >= matrix.classifiers()) return matrix;
  std::vector<std::size_t> columns(matrix.classifiers());
  std::iota(columns.begin(), columns.end(), 0);
  std::ranges::stable_sort(columns, {}, [&](std::size_t column) { return matrix.errors(column); });
  columns.resize(count);
  std::ranges::sort(columns);
  return matrix.select(columns);
}

}  // namespace overfit
