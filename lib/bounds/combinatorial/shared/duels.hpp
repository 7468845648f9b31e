// Bounds in which a column must also hold its own against one rival, the best of the sources.
#pragma once

#include <string_view>
#include <vector>

#include "bounds/combinatorial/shared/rivals.hpp"
#include "bounds/combinatorial/shared/terms.hpp"

namespace overfit::combinatorial {

/// Those that can give the least term. There is at least one.
[[nodiscard]] std::vector<Duel> hardest_duels(const std::vector<Duel>& duels);

/// The column's free errors, and the free objects that it gets right. Marking those that the rival
/// gets right as well turns i - j <= lead into a limit on the marked objects in all.
[[nodiscard]] PoolPair duel_pools(const Job& job, Pinned region, Duel duel);

/// The sum over the columns of the least term that any of the rivals gives.
[[nodiscard]] Counts sum_of_hardest_duels(Job& job, const Rivals& rivals, std::string_view stage);

}  // namespace overfit::combinatorial
