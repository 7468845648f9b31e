#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "overfit/core/data_set.hpp"
#include "overfit/core/error_matrix.hpp"
#include "overfit/core/run_control.hpp"
#include "overfit/families/linear.hpp"

namespace overfit {

struct WeightGridOptions {
  /// R: each weight, and the intercept, is a whole number from -R to R. From 1 to 100,000.
  long radius = 20;
  bool intercept = true;
  /// A walk that is estimated to take more seconds of one core is refused, as in CountOptions.
  long max_work_seconds = 1000;
  RunControl run;
};

/// The linear classifiers with whole weights in a cube, as far as the columns of a matrix tell them
/// apart. Scaling the weights changes no prediction, so a finer grid is only a larger cube.
struct WeightGrid {
  ErrorMatrix matrix;
  long radius = 0;
  /// n, the number of weights. An intercept is one of them.
  long dimension = 0;
  /// For each column, the weights of least norm that make exactly its errors and are 0 on no
  /// object. Of several, the first in lexicographic order, intercept first. Absent if there are
  /// none.
  std::vector<std::optional<LinearClassifier>> least;
};

/// The sum of the squares of the weights and the intercept.
[[nodiscard]] Integer squared_norm(const LinearClassifier& classifier);

/// The rows of `matrix` are the objects of `data`, and the class `positive` stands against all
/// others. Takes (2 R + 1)^n L exact operations. Throws InputError if the sizes disagree or no
/// object is of that class, LimitError, and Interrupted.
[[nodiscard]] WeightGrid weight_grid(const ErrorMatrix& matrix, const DataSet& data,
                                     const std::string& positive,
                                     const WeightGridOptions& options = {});

}  // namespace overfit
