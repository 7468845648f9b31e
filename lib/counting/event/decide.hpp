// The inner loop of the event engine: what is left of a condition after one more object.
//
// Write r for a column's errors on the objects to come, b for its budget, p = r - 2 b for its
// potential, and d for the number of objects to come on which two columns differ. If j of those
// objects are still to be taken and c to be skipped, then exactly
//   a budget cannot hold          if b < max(0, r - c),
//   it is sure to hold            if b >= min(r, j),
//   it implies another, p'        if p' + d <= p,
//   the two cannot hold together  if p' + d + p > 2 c.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "counting/sweep/recurrence.hpp"

namespace overfit::event {

/// Arrays have room for a multiple of so many entries, and for one more such block.
inline constexpr std::size_t entry_block = 16;
/// Working memory takes so many arrays, and one more for each lane.
inline constexpr std::size_t scratch_arrays = 9;

/// What is left on one way: the object skipped, or taken.
struct Remainder {
  /// The most objects that a prefix of the state must still take, and skip. Negative if it cannot
  /// go this way.
  std::int32_t to_take = 0;
  std::int32_t to_skip = 0;
  sweep::Entry* entries = nullptr;
  /// The result. With no wanted entry, one of them is sure to hold.
  bool can_hold = false;
  std::size_t size = 0;
};

struct Decision {
  /// None implies another that outweighs it, or else that may go unnoticed.
  sweep::Key entries;
  /// As in Literals.
  const std::uint32_t* records = nullptr;
  std::size_t lanes = 0;
  std::uint32_t wanted = 0;
  unsigned index_bits = 0;
  std::int32_t* scratch = nullptr;
  std::size_t stride = 0;
  std::array<Remainder, 2> ways;
};

/// Fills in the ways. Returns its work in the units of Forecast, the same on any processor.
std::uint64_t decide(Decision& decision);

}  // namespace overfit::event
