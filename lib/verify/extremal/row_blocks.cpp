#include "verify/extremal/row_blocks.hpp"

#include <algorithm>
#include <iterator>

namespace overfit::verify {

WideWord as_wide_word(const Integer& count) {
  return WideWord{Integer(count >> 64U).get_ui()} << 64U | count.get_ui();
}

Integer as_integer(WideWord count) {
  return (Integer(static_cast<unsigned long>(count >> 64U)) << 64U) +
         static_cast<unsigned long>(count);
}

BlockCounter::BlockCounter(long objects, long train, std::function<void(std::uint64_t)> pause)
    : objects_(objects),
      train_(train),
      binomials_((objects + 1) * (objects + 1)),
      pause_(std::move(pause)) {
  for (long n = 0; n <= objects; ++n) {
    WideWord* row = &binomials_[n * (objects + 1)];
    row[0] = 1;
    for (long j = 1; j <= n; ++j) row[j] = row[j - objects - 2] + row[j - objects - 1];
  }
}

WideWord BlockCounter::count(std::span<const RowBlock> blocks, std::span<const long> thresholds) {
  thresholds_ = thresholds;
  alarms_ = alarms(std::ssize(thresholds));
  bias_ = 0;
  for (long a = 0; a < std::ssize(thresholds); ++a) bias_ += alarm_above(a, thresholds[a]);
  blocks_.assign(blocks.begin(), blocks.end());
  if (blocks_.size() == 1) blocks_.emplace_back();
  // The last two blocks share the innermost loop, which is the cheapest place for the largest.
  for (auto end = blocks_.end(); end != blocks_.end() - 2; --end) {
    std::iter_swap(std::ranges::max_element(blocks_.begin(), end, {}, &RowBlock::size), end - 1);
  }
  steps_ += blocks_.size();
  return count_from(blocks_.data(), objects_, train_, 0);
}

double BlockCounter::rough_steps(std::span<const RowBlock> blocks) const {
  double ways = 4.0 / static_cast<double>(objects_);
  for (const RowBlock& block : blocks) ways *= static_cast<double>(block.size + 1);
  return std::min(ways, 4.0 * static_cast<double>(binomials_[objects_ * (objects_ + 1) + train_]));
}

bool BlockCounter::winner_overfits(ColumnBytes errors) const {
  if (thresholds_.front() == thresholds_.back()) return true;
  long least = train_ + 1;
  bool overfits = false;
  for (const long threshold : thresholds_) {
    const long own = of_column(0, errors);
    overfits = own < least ? own <= threshold : overfits;
    least = std::min(least, own);
    errors >>= 8U;
  }
  return overfits;
}

WideWord BlockCounter::count_from(const RowBlock* block, long objects, long train,
                                  ColumnBytes errors) {
  const auto can_overfit = [&](ColumnBytes seen) { return (~(seen + bias_) & alarms_) != 0; };
  const long rest = objects - block->size;
  const long most = std::min(block->size, train);
  const WideWord* ways = &binomials_[block->size * (objects_ + 1)];
  long taken = std::max(0L, train - rest);
  errors += block->row * static_cast<std::uint64_t>(taken);
  WideWord sum = 0;
  if (block + 2 != blocks_.data() + blocks_.size()) {
    for (; taken <= most && can_overfit(errors); ++taken, errors += block->row) {
      sum += ways[taken] * count_from(block + 1, rest, train - taken, errors);
    }
    add_step();
    return sum;
  }
  steps_ += most - taken + 2;
  const WideWord* last_ways = &binomials_[rest * (objects_ + 1)];
  errors += block[1].row * static_cast<std::uint64_t>(train - taken);
  for (; taken <= most; ++taken, errors += block->row - block[1].row) {
    if (can_overfit(errors) && winner_overfits(errors)) {
      sum += ways[taken] * last_ways[train - taken];
    }
  }
  return sum;
}

}  // namespace overfit::verify
