// The duels of a column with each of a list of rivals.
#pragma once

#include <compare>
#include <cstddef>
#include <functional>
#include <vector>

#include "bounds/combinatorial/shared/job.hpp"
#include "graph/bit_table.hpp"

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
  Rivals(const Job& job, const std::vector<std::size_t>& columns, DuelRules rules);

  [[nodiscard]] std::size_t size() const { return seedings_.size(); }
  [[nodiscard]] Pins pins() const { return rules_.pins; }
  /// With the first `count` rivals, or all if there are fewer.
  [[nodiscard]] std::vector<Duel> duels(std::size_t column, std::size_t count) const;
  [[nodiscard]] std::vector<Duel> duels(std::size_t column) const { return duels(column, size()); }
  /// Operations to find so many duels, and to weigh them against each other.
  [[nodiscard]] long cost(std::size_t count) const;

 private:
  const Job* job_;
  DuelRules rules_;
  /// The rivals, and after them an empty set.
  BitTable bits_;
  std::vector<Seeding> seedings_;
};

/// The sources, by rising errors.
[[nodiscard]] Rivals sources_as_rivals(Job& job, DuelRules rules);

}  // namespace overfit::combinatorial
