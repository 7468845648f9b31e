// Bounds in which a column must also hold its own against one rival, the best of the sources.
#pragma once

#include <compare>
#include <functional>
#include <string_view>

#include "bounds/combinatorial/shared/terms.hpp"

namespace overfit::combinatorial {

/// Among the objects that are not pinned, only the column errs on `own` and only the rival on
/// `other`. With i and j of those in training, the column survives if i <= j + lead.
struct Duel {
  long own = 0;
  long other = 0;
  long lead = 0;

  friend auto operator<=>(const Duel&, const Duel&) = default;
};

using DuelOf = std::function<Duel(std::size_t column, std::size_t rival)>;

/// The sum over the columns of the least term that any of the rivals gives.
[[nodiscard]] Counts sum_of_hardest_duels(Job& job, const PinnedGroups& groups,
                                          const std::vector<std::size_t>& rivals,
                                          const DuelOf& duel_of, std::string_view stage);

}  // namespace overfit::combinatorial
