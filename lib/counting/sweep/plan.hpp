// A job as the sweep sees it: the contenders, and their errors in the order of the objects.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/bits.hpp"
#include "counting/engine.hpp"

namespace overfit::sweep {

/// A live contender: its gap to the least score, above its index in `Plan::contenders`.
using Entry = std::uint32_t;
/// What decides a prefix's future: its live contenders, in order of priority.
using Key = std::span<const Entry>;

/// The whole numbers from `least` to `most`.
struct Range {
  std::int32_t least = 0;
  std::int32_t most = -1;

  [[nodiscard]] bool empty() const { return most < least; }
  [[nodiscard]] std::size_t size() const { return empty() ? 0 : most - least + 1; }
  [[nodiscard]] Range shifted(std::int32_t by) const { return {least + by, most + by}; }
  [[nodiscard]] Range within(Range other) const {
    return {std::max(least, other.least), std::min(most, other.most)};
  }
  /// Grows to hold `other`.
  void cover(Range other) {
    if (other.empty()) return;
    *this = empty() ? other : Range{std::min(least, other.least), std::max(most, other.most)};
  }
};

/// Level i is reached when the first i objects of `order()` are decided.
class Plan {
 public:
  /// `reorder` must follow, before the planes are read.
  explicit Plan(const CountingJob& job);

  /// Requires a permutation of `order()`.
  void reorder(std::vector<long> order, const RunControl& run);

  /// The objects on which the contenders differ. The others are common, and come last.
  [[nodiscard]] const std::vector<long>& order() const { return order_; }
  [[nodiscard]] long depth() const { return std::ssize(order_); }
  [[nodiscard]] long common_errors() const { return common_errors_; }

  [[nodiscard]] const ErrorMatrix& matrix() const { return matrix_; }
  [[nodiscard]] Split split() const { return split_; }
  [[nodiscard]] bool random_ties() const { return random_ties_; }
  /// With handicaps from 0 to at most l.
  [[nodiscard]] const std::vector<Contender>& contenders() const { return contenders_; }

  /// Why an Entry cannot hold this job's contenders.
  [[nodiscard]] const std::optional<Note>& obstacle() const { return obstacle_; }
  [[nodiscard]] unsigned index_bits() const { return index_bits_; }
  [[nodiscard]] Entry index_mask() const { return (Entry{1} << index_bits_) - 1; }

  /// The errors of all contenders on 64 objects. The last object of the order is bit 0 of plane 0,
  /// so that the objects still to come are always the lowest bits.
  [[nodiscard]] const Word* plane(std::size_t word) const {
    return planes_.data() + word * contenders_.size();
  }

  /// How many objects a prefix may have taken, if it is to end with l.
  [[nodiscard]] Range feasible(long level) const {
    return {static_cast<std::int32_t>(std::max(0L, level - split_.control())),
            static_cast<std::int32_t>(std::min(level, split_.train()))};
  }

  /// Enough words for any number of feasible prefixes that took equally many objects.
  [[nodiscard]] std::size_t limbs(long level) const;

 private:
  ErrorMatrix matrix_;
  Split split_;
  bool random_ties_;
  std::vector<Contender> contenders_;
  std::vector<long> order_;
  long common_errors_ = 0;
  unsigned index_bits_ = 0;
  std::optional<Note> obstacle_;
  std::vector<Word> planes_;
};

}  // namespace overfit::sweep
