#include "counting/sample/subset_draw.hpp"

#include <cstdlib>
#include <limits>

namespace overfit {

void SubsetDraw::draw(RandomStream& random, long elements, long size) {
  if (elements != elements_ || size != size_) prepare(elements, size);
  // A local copy stays in registers, since no store to the subset can alias it.
  RandomStream stream = random;
  if (is_sparse(elements, size)) {
    draw_members(stream);
  } else {
    toss_and_mend(stream);
  }
  random = stream;
}

// Each binary digit of the coin costs a random word for 64 elements, and saves some mending.
void SubsetDraw::prepare(long elements, long size) {
  elements_ = elements;
  size_ = size;
  bits_.assign(words_for(elements), 0);
  members_.clear();
  if (is_sparse(elements, size)) return;
  long least_cost = std::numeric_limits<long>::max();
  for (long digits = 1; digits <= 10; ++digits) {
    const long heads = ((size << (digits + 1)) / elements + 1) / 2;
    const long to_mend = std::abs((elements * heads >> digits) - size);
    if (const long cost = digits * std::ssize(bits_) + 4 * to_mend; cost < least_cost) {
      least_cost = cost;
      heads_ = heads;
      digits_ = digits;
    }
  }
}

void SubsetDraw::draw_members(RandomStream& random) {
  for (const std::uint32_t member : members_) flip_bit(bits_, member);
  members_.clear();
  while (std::ssize(members_) < size_) {
    const std::uint32_t element = random.below(elements_);
    if (test_bit(bits_, element)) continue;
    set_bit(bits_, element);
    members_.push_back(element);
  }
}

void SubsetDraw::toss_and_mend(RandomStream& random) {
  for (Word& word : bits_) {
    Word coins = 0;
    for (long digit = 0; digit < digits_; ++digit) {
      coins = (heads_ >> digit & 1) != 0 ? coins | random.next() : coins & random.next();
    }
    word = coins;
  }
  bits_.back() &= low_bits(elements_ - (bits_.size() - 1) * word_bits);

  const long surplus = count_bits(bits_) - size_;
  const Word adding = surplus < 0 ? 1 : 0;
  const auto elements = static_cast<std::uint32_t>(elements_);
  for (Word to_mend = std::abs(surplus); to_mend > 0;) {
    const std::uint32_t element = random.below(elements);
    Word& word = bits_[element / word_bits];
    const Word hit = (word >> element % word_bits & 1U) ^ adding;
    word ^= hit << element % word_bits;
    to_mend -= hit;
  }
}

}  // namespace overfit
