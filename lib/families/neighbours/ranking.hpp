#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "exact/flint.hpp"
#include "overfit/core/data_set.hpp"

namespace overfit {

/// Ranks objects by exact Euclidean distance. Threads may share it.
class NeighbourRanking {
 public:
  explicit NeighbourRanking(const DataSet& data);

  /// The other objects, nearest first, and the earlier first at equal distances.
  [[nodiscard]] std::vector<std::size_t> around(std::size_t centre) const;

 private:
  std::size_t objects_;
  std::size_t features_;
  /// The points over one common denominator, each feature shifted to start at 0.
  std::vector<Fmpz> points_;
  /// The same, if no squared distance can reach 2^63; otherwise empty.
  std::vector<std::int64_t> words_;
};

}  // namespace overfit
