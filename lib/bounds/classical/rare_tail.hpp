// The tail that the exact bounds invert:
//   T(l, k, s, c) = P[at most s of s + c + 1 errors are in training].
// Put all objects in random order: T is the probability that c + 1 control objects come before
// s + 1 training objects. So it rises with s and k, and falls with c and l.
#pragma once

#include <functional>

#include "bounds/classical/rough_log.hpp"
#include "core/work.hpp"
#include "overfit/exact/numbers.hpp"
#include "overfit/exact/quantity.hpp"

namespace overfit {

/// A probability in (0, 1). Each form is asked only if the one before leaves a near tie.
struct RareLevel {
  RoughLog log;
  std::function<Enclosure()> near;
  std::function<bool(const Rational&)> is_at_least;
  /// Is charged for each comparison with this level, unless it is null.
  WorkMeter* meter = nullptr;
};

/// Throws LimitError past 10^10 objects.
void check_tail_size(Split split);

[[nodiscard]] RareLevel rare_level(const Rational& level);

/// eta / (4 sauer_sum(objects, capacity)).
[[nodiscard]] RareLevel ghost_level(long objects, long capacity, const Rational& eta,
                                    WorkMeter* meter = nullptr);

/// Whether T <= level, or c >= k: then more than c errors in control are ruled out. Needs s, c >=
/// 0. Takes O(sqrt(L)) steps but for a near tie. Throws as `check_tail_size` does.
[[nodiscard]] bool rules_out_more(Split split, long train_errors, long control_errors,
                                  const RareLevel& level);

/// Where the least c with `rules_out_more` is known to lie, and where to look first.
struct ControlRange {
  long low;
  long high;
  long guess;
};

[[nodiscard]] long most_control_errors(Split split, long train_errors, const RareLevel& level,
                                       ControlRange range);

}  // namespace overfit
