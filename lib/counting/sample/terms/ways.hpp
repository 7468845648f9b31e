// Exact counts of the ways to draw objects from a pool in which some are marked.
#pragma once

#include <compare>

#include "overfit/exact/numbers.hpp"

namespace overfit::deep_tail {

/// The draws of `drawn` of the objects that take at most `most` of the marked ones.
struct Tail {
  long objects;
  long marked;
  long drawn;
  long most;

  friend auto operator<=>(const Tail&, const Tail&) = default;
};

/// C(marked, i) C(objects - marked, drawn - i), for each i of a tail from the largest down.
class FallingWays {
 public:
  explicit FallingWays(const Tail& tail);

  [[nodiscard]] bool done() const { return taken_ < least_; }
  /// i.
  [[nodiscard]] long taken() const { return taken_; }
  [[nodiscard]] const Integer& ways() const { return ways_; }
  void next();

 private:
  Tail tail_;
  long taken_;
  long least_;
  Integer ways_;
};

/// The largest i.
[[nodiscard]] long top_of(const Tail& tail);

/// How many values i takes.
[[nodiscard]] long length_of(const Tail& tail);

[[nodiscard]] Integer ways_in(const Tail& tail);

}  // namespace overfit::deep_tail
