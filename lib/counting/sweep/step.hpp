// What all the states of a level need to know of each contender.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "counting/sweep/dominance.hpp"
#include "counting/sweep/law_recurrence.hpp"

namespace overfit::sweep {

/// The way into a level: the object that is decided, and the objects that are then still to come.
/// No contender errs on the way into level 0.
struct Step final : Transition {
  Step(const LawRecurrence& whole, long to_level);

  [[nodiscard]] std::unique_ptr<Branching> branching() const override;

  const LawRecurrence& recurrence;
  long level;
  std::size_t rest_objects;
  std::size_t lanes;
  /// For each contender, twice its errors to come, plus 1 if it errs on the object.
  std::vector<std::uint32_t> error_counts;
  /// Its errors to come: lane w of contender i is at w * contenders + i.
  std::vector<Lane> rest;
};

}  // namespace overfit::sweep
