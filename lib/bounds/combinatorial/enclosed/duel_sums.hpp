// The bounds of duels.hpp, enclosed.
#pragma once

#include <string_view>
#include <vector>

#include "bounds/combinatorial/enclosed/cells.hpp"
#include "bounds/combinatorial/shared/duels.hpp"

namespace overfit::combinatorial {

/// From 0 to a limit on the share of the region in which the column survives. It takes no sum.
[[nodiscard]] Wide survival_ceiling(const Job& job, Pinned region, Duel duel);

/// The duel that the column seems least likely to survive, by the normal approximation.
[[nodiscard]] Duel likely_hardest_duel(Split split, const std::vector<Duel>& duels);

/// As narrow as the limit on work allows, at the larger values first. It has no form for CCV.
[[nodiscard]] Enclosures enclose_hardest_duels(Job& job, const Rivals& rivals,
                                               std::string_view stage);

}  // namespace overfit::combinatorial
