#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "overfit/core/data_set.hpp"
#include "overfit/core/run_control.hpp"
#include "overfit/exact/numbers.hpp"
#include "overfit/exact/split.hpp"

namespace overfit {

/// Who wins when several classes have the most votes.
enum class VoteTies {
  first,        ///< The class that appears first in the data set.
  pessimistic,  ///< A wrong class: no tie rule has a greater CCV.
  optimistic,   ///< The right class, if it is among them: no tie rule has a smaller CCV.
};

/// Throws InputError for a name that is not one of the above.
[[nodiscard]] VoteTies vote_ties_named(std::string_view name);

[[nodiscard]] std::string_view vote_ties_name(VoteTies ties);

struct NeighbourOptions {
  /// How many training objects vote: from 1 to l.
  long neighbours = 1;
  /// l; floor(L / 2) by default.
  std::optional<long> train;
  VoteTies vote_ties = VoteTies::first;
  /// A job that is estimated at more seconds of one core, at 10^9 operations each, is refused.
  long max_work_seconds = 100;
  RunControl run;
};

struct NeighbourResult {
  Split split;
  long neighbours;
  VoteTies vote_ties;
  /// The mean control error rate over all C(L, l) partitions.
  Rational ccv;
  /// The compactness profile: profile[j - 1] is the share of objects whose j-th neighbour among
  /// the other L - 1 is of another class.
  std::vector<Rational> profile;
  /// CCV if, of equally near objects, those of the right class are nearest, and if they are
  /// farthest. For two classes or one neighbour, every other order gives a CCV between these.
  Rational ccv_ties_for;
  Rational ccv_ties_against;
};

/// Complete cross-validation of the majority vote of the nearest training objects, for any number
/// of classes. Distances are Euclidean and exact, and of two equally near objects the earlier is
/// nearer. With n features, c classes and v neighbours the cost is O(L^2 (n + log L)) for the
/// ranking, and L k times v (c = 2), v^2 (c = 3) or c v^3 for the votes. Throws InputError unless
/// 1 <= v <= l < L, and LimitError past `max_work_seconds` or the memory.
[[nodiscard]] NeighbourResult nearest_neighbours(const DataSet& data,
                                                 const NeighbourOptions& options = {});

}  // namespace overfit
