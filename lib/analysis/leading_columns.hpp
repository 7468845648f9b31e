// A law from the columns that matter. Where no other column wins, the whole family has the outcome
// that these have, so the chances of the others are the width of an enclosure.
#pragma once

#include <cstddef>
#include <vector>

#include "analysis/partial_law.hpp"
#include "counting/engine.hpp"

namespace overfit {

/// The contenders in a row, of which any first few may lead.
class LeadingColumns {
 public:
  LeadingColumns(const ErrorMatrix& matrix, Split split, const Rule& rule, const RunControl& run);

  [[nodiscard]] std::size_t contenders() const { return order_.size(); }
  /// The fewest that leave the others a chance of at most `width` together.
  [[nodiscard]] std::size_t needed_for(const Rational& width) const;
  /// Whether an exact engine expects to count the first `size` within the limits.
  [[nodiscard]] bool fit(std::size_t size, const CountOptions& options) const;

  /// Sets the parts that tell of leading columns. Throws as `count_outcomes` does.
  void count(std::size_t size, const CountOptions& options, PartialLaw& partial) const;
  /// For the first column alone, which needs no count.
  void take_first(PartialLaw& partial) const { take(1, partial); }

 private:
  void take(std::size_t size, PartialLaw& partial) const;
  [[nodiscard]] Rule rule_among(std::size_t size) const;
  [[nodiscard]] std::size_t column(std::size_t rank) const {
    return job_.ranking.contenders[order_[rank]].column;
  }

  Rule rule_;
  CountingJob job_;
  /// Places in the ranking.
  std::vector<std::size_t> order_;
  std::vector<Rational> chances_;
};

}  // namespace overfit
