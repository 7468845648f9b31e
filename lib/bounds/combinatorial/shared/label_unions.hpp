// Inclusion and exclusion over overlapping sets of objects.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "bounds/combinatorial/shared/job.hpp"

namespace overfit::combinatorial {

using Label = std::vector<Word>;

/// For each n, the sum of (-1)^|S| over the sets S of labels whose union has n objects, without the
/// zeros. The partitions that meet every label are the same sum of those that miss n given objects.
using UnionWeights = std::map<long, Integer>;

struct UnionCount {
  /// Absent if the count stopped early.
  std::optional<UnionWeights> weights;
  /// The operations of the whole count, or an upper bound on them if it stopped.
  Integer operations;
};

/// Takes the labels one at a time. A state is the union so far, of which only the objects in later
/// labels are told apart. Stops if there are more than `most_states`.
[[nodiscard]] UnionCount count_unions(const Job& job, std::vector<Label> labels,
                                      std::size_t most_states);

}  // namespace overfit::combinatorial
