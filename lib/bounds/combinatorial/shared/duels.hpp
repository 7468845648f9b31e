// Bounds in which a column must also hold its own against one rival, the best of the sources.
#pragma once

#include <compare>
#include <cstddef>
#include <functional>
#include <string_view>
#include <vector>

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

/// The duel of a with c for the fewer training errors, with a's sets from these tables pinned.
[[nodiscard]] Duel pinned_duel(const ErrorMatrix& matrix, const BitTable* in_train,
                               const BitTable* in_control, std::size_t a, std::size_t c);
/// Operations to find one duel and weigh it against the others.
[[nodiscard]] inline long duel_price(const Job& job) { return 10 + 3 * job.prices().overlap; }

/// The duels that can give the least term. There is at least one.
[[nodiscard]] std::vector<Duel> hardest_duels(std::size_t column,
                                              const std::vector<std::size_t>& rivals,
                                              const DuelOf& duel_of);

/// The column's free errors, and the free objects that it gets right. Marking those that the rival
/// gets right as well turns i - j <= lead into a limit on the marked objects in all.
[[nodiscard]] PoolPair duel_pools(const Job& job, Pinned region, Duel duel);

/// All that sets one such bound apart.
struct Duels {
  PinnedGroups groups;
  /// By rising errors.
  std::vector<std::size_t> rivals;
  DuelOf duel_of;
};

[[nodiscard]] std::vector<std::size_t> sources_by_errors(Job& job);

/// The sum over the columns of the least term that any of the rivals gives.
[[nodiscard]] Counts sum_of_hardest_duels(Job& job, const Duels& duels, std::string_view stage);

}  // namespace overfit::combinatorial
