#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "exact/flint.hpp"
#include "overfit/families/neighbours.hpp"

namespace overfit {

/// C(n, j) for n < `rows` and j < `columns`.
class PascalTable {
 public:
  PascalTable(long rows, long columns, const RunControl& run);
  /// At least what such a table takes.
  [[nodiscard]] static Integer bytes(long rows, long columns);
  [[nodiscard]] const Fmpz& operator()(long n, long j) const { return entries_[n * columns_ + j]; }

 private:
  long columns_;
  std::vector<Fmpz> entries_;
};

/// Counts the sets of voters that elect the right class. It holds one thread's scratch space.
class VoteCounter {
 public:
  /// The table needs `voters` columns, and a row for each total of `nearer` below.
  VoteCounter(const PascalTable& choose, long voters, VoteTies ties);

  /// Adds to `sum` the number of ways in which class `own` wins, when the farthest voter is of
  /// class `farthest` and the others are taken from nearer[c] objects of each class c.
  void add_wins(Fmpz& sum, std::span<const long> nearer, std::size_t own, std::size_t farthest);

 private:
  /// Objects of which at most `most` may vote.
  struct Rival {
    long objects;
    long most;
  };

  /// Lists the other classes for a win with `own_votes`. False if one of them already has too many.
  bool find_rivals(std::span<const long> nearer, std::size_t own, std::size_t farthest,
                   long own_votes, long seats);

  /// Sets `ways_` to the ways to fill this many seats from the rivals.
  void count_seatings(long seats);

  const PascalTable& choose_;
  long voters_;
  VoteTies ties_;
  std::vector<Rival> rivals_;
  std::vector<Fmpz> product_;
  Fmpz ways_;
};

}  // namespace overfit
