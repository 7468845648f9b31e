#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/work.hpp"
#include "exact/flint.hpp"
#include "overfit/core/data_set.hpp"

namespace overfit {

/// Ranks objects by exact Euclidean distance. Threads may share it.
class NeighbourRanking {
 public:
  struct Neighbour {
    /// Equal for two neighbours in a row exactly if they are equally near.
    std::int64_t level;
    std::size_t object;
  };

  /// Distances that need long integers are charged to `meter`. Throws LimitError past the memory.
  NeighbourRanking(const DataSet& data, WorkMeter& meter);

  /// The other objects, nearest first, and the earlier first at equal distances.
  [[nodiscard]] std::vector<Neighbour> around(std::size_t centre) const;

 private:
  using Place = std::vector<Neighbour>::iterator;

  [[nodiscard]] bool may_be_as_near(std::int64_t nearer, std::int64_t farther) const;
  void rank_exactly(std::size_t centre, Place first, Place last) const;

  std::size_t objects_;
  std::size_t features_;
  WorkMeter& meter_;
  /// The points over one common denominator, each feature shifted to start at 0.
  std::vector<Fmpz> points_;
  /// The same without their lowest `dropped_bits_`, so that no squared distance reaches 2^62.
  std::vector<std::int64_t> words_;
  long dropped_bits_ = 0;
  /// At least the square root of the number of features.
  long root_ = 0;
};

}  // namespace overfit
