// The inner loop of the sweep: which live contenders does the next object put out of the race?
//
// With the potential 2 score + errors to come, b does at least as well as a on every completion
// exactly if potential(b) + distance(a, b) <= potential(a), where the distance counts the objects
// to come on which they differ. Skipping an object changes that only for an a that is right on it
// and a b that errs; taking it, only for the reverse.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace overfit::sweep {

/// Errors on 32 objects.
using Lane = std::uint32_t;
inline constexpr std::size_t lane_bits = 32;

/// The arrays of a DominanceTest have room for a multiple of this many contenders.
inline constexpr std::size_t vector_block = 64;

/// The contenders of one key, in order of priority.
struct DominanceTest {
  std::size_t size = 0;
  bool random_ties = false;
  /// Whether each errs on the object.
  const std::uint8_t* errs = nullptr;
  /// By the scores before the object, and the errors after it.
  const std::int32_t* potentials = nullptr;
  /// The errors on the objects after it: lane w of contender i is at w * stride + i.
  const Lane* rest = nullptr;
  std::size_t stride = 0;
  std::size_t rest_objects = 0;
  /// The places of all that err, or of all that are right: whichever are fewer, and not none.
  std::span<const std::uint32_t> minority;
  /// The result, cleared by the caller. It becomes 1 for a contender that errs and is beaten if the
  /// object is taken, and for one that is right and is beaten if it is skipped.
  std::uint8_t* beaten = nullptr;
};

/// Runs the test with a byte for each pair. Returns false, and does nothing, if bytes are too
/// narrow for it or the processor has no vectors.
[[nodiscard]] bool mark_dominated_in_bytes(const DominanceTest& test);

/// The most objects to come for which `mark_dominated_in_bytes` may succeed.
inline constexpr std::size_t most_rest_in_bytes = 512;

}  // namespace overfit::sweep
