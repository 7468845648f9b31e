#include "counting/sweep/step.hpp"

#include <bit>
#include "counting/sweep/brancher.hpp"

namespace overfit::sweep {

std::unique_ptr<Branching> Step::branching() const { return std::make_unique<Brancher>(*this); }

Step::Step(const LawRecurrence& whole, long to_level)
    : recurrence(whole),
      level(to_level),
      rest_objects(recurrence.depth() - to_level),
      lanes((rest_objects + lane_bits - 1) / lane_bits),
      error_counts(recurrence.contenders().size()),
      rest(lanes * error_counts.size()) {
  const std::size_t count = error_counts.size();
  if (level > 0) {
    const Word* const plane = recurrence.plane(rest_objects / word_bits);
    for (std::size_t i = 0; i < count; ++i)
      error_counts[i] = plane[i] >> rest_objects % word_bits & 1U;
  }
  for (std::size_t w = 0; w < lanes; ++w) {
    const Word* const plane = recurrence.plane(w * lane_bits / word_bits);
    const Word to_come = low_bits(rest_objects - w * lane_bits);
    for (std::size_t i = 0; i < count; ++i) {
      const auto bits = static_cast<Lane>(plane[i] >> w * lane_bits % word_bits & to_come);
      rest[w * count + i] = bits;
      error_counts[i] += 2 * std::popcount(bits);
    }
  }
}

}  // namespace overfit::sweep
