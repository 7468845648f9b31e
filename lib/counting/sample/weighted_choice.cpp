#include "counting/sample/weighted_choice.hpp"

#include <algorithm>
#include <utility>

namespace overfit {

WeightedChoice::WeightedChoice(Weights weights, Integer total, unsigned bits)
    : weights_(std::move(weights)), total_(std::move(total)), bits_(bits) {
  Integer sum;
  weights_([&](const Integer& weight) {
    sum += weight;
    shares_.push_back(Integer((sum << bits_) / total_).get_ui());
    return shares_.back() < low_bits(bits_);
  });
}

// The index is that of the first cumulative share above a uniform number in [0, 1).
std::size_t WeightedChoice::draw(RandomStream& random) const {
  const Word leading = random.next() >> (word_bits - bits_);
  const auto share = std::ranges::lower_bound(shares_, leading);
  if (*share != leading) return share - shares_.begin();

  Integer rest = (leading * total_ + random.below(total_)) >> bits_;
  std::size_t index = 0;
  weights_([&](const Integer& weight) {
    rest -= weight;
    if (rest >= 0) ++index;
    return rest >= 0;
  });
  return index;
}

}  // namespace overfit
