// J(a, b) / C(L, l) in intervals, and the bounds of pairs.hpp from it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "bounds/combinatorial/enclosed/cells.hpp"
#include "bounds/combinatorial/shared/pairs.hpp"

namespace overfit::combinatorial {

/// That a column has at most so many training errors. They never fall from one point to the next.
struct FewErrors {
  std::size_t column;
  std::vector<long> most;
};

/// The event that a column has at most s(`errors`) training errors.
[[nodiscard]] FewErrors within_threshold(const Job& job, std::size_t column, long errors);

/// The event's probability at each point.
[[nodiscard]] std::vector<Wide> chances_of(const Job& job, const enclosed::Chances& chances,
                                           const FewErrors& event);

/// The probability that two events both happen, for each pair from a list.
class PairChances {
 public:
  /// The job's table for this event of every column.
  static const PairChances& of(Job& job, Event event);

  /// Where the budget is short, the least probabilities get only 0 for a lower end.
  PairChances(Job& job, const std::vector<FewErrors>& events);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const Wide& both(std::size_t a, std::size_t b, std::size_t point) const {
    return chances_[point * shapes_ + shape_of_pair_[a * size_ + b]];
  }

  /// The sum of these terms: a lower bound on the union of the events.
  [[nodiscard]] Enclosures sum_of_terms(Job& job, OverlapTerm term) const;

 private:
  std::size_t size_;
  std::size_t shapes_ = 0;
  std::vector<std::uint32_t> shape_of_pair_;
  std::vector<Wide> chances_;
};

}  // namespace overfit::combinatorial
