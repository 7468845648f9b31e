// The benchmark's matrices, from easy to hard.
#pragma once

#include <string>

#include "overfit/core/error_matrix.hpp"

namespace overfit::benchmark {

struct Job {
  std::string name;
  ErrorMatrix matrix;
};

/// Thresholds on one feature of the WDBC data.
[[nodiscard]] Job wdbc_thresholds(long objects);

/// Linear classifiers on the petals of versicolor and virginica, which nearly separate.
[[nodiscard]] Job iris_plane(long objects);

/// Linear classifiers on two features of the WDBC data, whose classes overlap.
[[nodiscard]] Job wdbc_plane(long objects);

/// Linear classifiers on random points with random labels.
[[nodiscard]] Job noise_plane(long objects);

/// Each cell is an error with probability 0.3.
[[nodiscard]] Job random_matrix(long objects, long classifiers);

}  // namespace overfit::benchmark
