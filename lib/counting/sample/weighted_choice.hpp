#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "counting/sample/random_stream.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit {

/// Draws index i with probability exactly weight(i) / total, for weights of any size. It keeps only
/// the leading bits of each cumulative share, and goes back to the weights on the rare draw that
/// those bits do not settle.
class WeightedChoice {
 public:
  /// Calls its argument with each weight in turn, until that returns false.
  using Weights = std::function<void(const std::function<bool(const Integer&)>&)>;

  /// Requires that the weights sum to total > 0, and 1 <= bits <= 63.
  WeightedChoice(Weights weights, Integer total, unsigned bits = 63);

  [[nodiscard]] std::size_t draw(RandomStream& random) const;

 private:
  Weights weights_;
  Integer total_;
  unsigned bits_;
  /// floor(2^bits (weight(0) + ... + weight(i)) / total), until that reaches 2^bits - 1.
  std::vector<Word> shares_;
};

}  // namespace overfit
