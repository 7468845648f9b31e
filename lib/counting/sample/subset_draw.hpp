#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/bits.hpp"
#include "counting/sample/random_stream.hpp"

namespace overfit {

/// Draws a subset of a given size, exactly uniformly. It tosses a coin for each element, 64 at a
/// time, and then adds or removes random elements until the size is right. No step favours any
/// element, so no subset is favoured.
class SubsetDraw {
 public:
  /// A subset this small is drawn by its members alone, in time that does not depend on `elements`.
  [[nodiscard]] static bool is_sparse(long elements, long size) { return 16 * size <= elements; }

  /// Requires 0 <= 2 size <= elements < 2^32.
  void draw(RandomStream& random, long elements, long size);

  [[nodiscard]] BitSpan bits() const { return bits_; }

  /// The members of a sparse subset; empty for any other.
  [[nodiscard]] std::span<const std::uint32_t> members() const { return members_; }

 private:
  void prepare(long elements, long size);
  void draw_members(RandomStream& random);
  void toss_and_mend(RandomStream& random);

  long elements_ = 0;
  long size_ = 0;
  /// The coin shows heads with probability heads_ / 2^digits_.
  long heads_ = 0;
  long digits_ = 0;
  std::vector<Word> bits_;
  std::vector<std::uint32_t> members_;
};

}  // namespace overfit
