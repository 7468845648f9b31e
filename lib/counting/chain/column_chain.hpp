// Puts a problem's contenders in the order of a chain, and says what it takes for each one to win.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "counting/engine.hpp"

namespace overfit {

/// One object on the way from a would-be winner to an end of the chain. The *lead* is the number
/// of training objects so far on which the winner is right, less those on which it is wrong: by
/// that many errors it is ahead of the column that the walk has reached.
struct WalkStep {
  bool winner_errs;
  /// With a smaller lead after this step, the winner is beaten here or further on.
  long least_lead;
};
using Walk = std::vector<WalkStep>;

/// Between them, the two walks visit every object once.
struct WinnerWalks {
  Walk left;
  Walk right;
};

class ColumnChain {
 public:
  explicit ColumnChain(const CountProblem& problem);

  /// Why there is no chain to count on. The other members require that it is empty.
  [[nodiscard]] const std::optional<Note>& obstacle() const { return obstacle_; }

  [[nodiscard]] std::size_t size() const { return links_.size(); }
  [[nodiscard]] std::size_t column(std::size_t place) const { return links_[place].column; }

  /// Absent if some rival beats the column at `place` on every partition. O(L).
  [[nodiscard]] std::optional<WinnerWalks> walks(std::size_t place) const;

 private:
  struct Link {
    std::size_t column;
    long handicap;
    std::size_t priority;
    long errors;
    long distance = 0;  ///< From the first column of the chain.
  };

  void sort_from_an_end(const ErrorMatrix& matrix);
  [[nodiscard]] std::optional<Note> second_flip(const ErrorMatrix& matrix) const;
  [[nodiscard]] std::optional<Walk> walk(long place, long direction) const;

  Split split_;
  std::vector<Link> links_;
  long common_errors_ = 0;
  std::optional<Note> obstacle_;
};

}  // namespace overfit
