// Bounds in which a column must also hold its own against one rival, the best of the sources.
#pragma once

#include <compare>
#include <cstddef>
#include <functional>
#include <string_view>
#include <vector>

#include "bounds/combinatorial/shared/setup.hpp"
#include "bounds/combinatorial/shared/terms.hpp"
#include "core/bits.hpp"

namespace overfit::combinatorial {

/// Among the objects that are not pinned, only the column errs on `own` and only the rival on
/// `other`. With i and j of those in training, the column survives if i <= j + lead.
struct Duel {
  long own = 0;
  long other = 0;
  long lead = 0;

  friend auto operator<=>(const Duel&, const Duel&) = default;
};

/// For each column, objects that are in training, and errors that are in control. Null for none.
struct Pins {
  const BitTable* in_train = nullptr;
  const BitTable* in_control = nullptr;
};

/// The fewer training errors plus handicap win a duel. A column loses a tie to an earlier place.
struct Seeding {
  long handicap = 0;
  long place = 0;
};

struct DuelRules {
  Pins pins;
  std::function<Seeding(std::size_t column)> seeding = [](std::size_t) { return Seeding(); };
  /// Takes all the rival's own errors to be in training.
  bool rival_at_its_worst = false;
};

/// Holds the rivals side by side, since every column reads them all.
class Rivals {
 public:
  /// The strongest first. There is at least one.
  Rivals(const Setup& setup, const std::vector<std::size_t>& columns, DuelRules rules);

  [[nodiscard]] std::size_t size() const { return seedings_.size(); }
  [[nodiscard]] Pins pins() const { return rules_.pins; }
  /// With the first `count` rivals, or all if there are fewer.
  [[nodiscard]] std::vector<Duel> duels(std::size_t column, std::size_t count) const;
  [[nodiscard]] std::vector<Duel> duels(std::size_t column) const { return duels(column, size()); }
  /// Operations to find so many duels, and to weigh them against each other.
  [[nodiscard]] long cost(std::size_t count) const;

 private:
  const Setup* setup_;
  DuelRules rules_;
  /// The rivals, and after them an empty set.
  BitTable bits_;
  std::vector<Seeding> seedings_;
};

/// Those that can give the least term. There is at least one.
[[nodiscard]] std::vector<Duel> hardest_duels(const std::vector<Duel>& duels);

/// The column's free errors, and the free objects that it gets right. Marking those that the rival
/// gets right as well turns i - j <= lead into a limit on the marked objects in all.
[[nodiscard]] PoolPair duel_pools(const Setup& setup, Pinned region, Duel duel);

/// The sum over the columns of the least term that any source gives as a rival.
[[nodiscard]] BoundValues sum_of_hardest_duels(Setup& setup, DuelRules rules,
                                               std::string_view stage);

/// From 0 to a limit on the share of the region in which the column survives. It takes no sum.
[[nodiscard]] Scaled survival_ceiling(const Setup& setup, Pinned region, Duel duel);

/// The duel that the column seems least likely to survive, by the normal approximation.
[[nodiscard]] Duel likely_hardest_duel(Split split, const std::vector<Duel>& duels);

/// As narrow as the limit on work allows, at the larger values first. It has no form for CCV.
[[nodiscard]] BoundValues enclose_hardest_duels(Setup& setup, const Rivals& rivals,
                                                std::string_view stage);

}  // namespace overfit::combinatorial
