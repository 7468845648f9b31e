#include "counting/sweep/step.hpp"

#include <bit>

namespace overfit::sweep {

Step::Step(const Plan& plan, long to_level)
    : level(to_level),
      rest_objects(plan.depth() - to_level),
      lanes((rest_objects + lane_bits - 1) / lane_bits),
      traits(plan.contenders().size()),
      rest(lanes * traits.size()) {
  const std::size_t count = traits.size();
  if (level > 0) {
    const Word* const plane = plan.plane(rest_objects / word_bits);
    for (std::size_t i = 0; i < count; ++i) traits[i] = plane[i] >> rest_objects % word_bits & 1U;
  }
  for (std::size_t w = 0; w < lanes; ++w) {
    const Word* const plane = plan.plane(w * lane_bits / word_bits);
    const Word to_come = low_bits(rest_objects - w * lane_bits);
    for (std::size_t i = 0; i < count; ++i) {
      const auto bits = static_cast<Lane>(plane[i] >> w * lane_bits % word_bits & to_come);
      rest[w * count + i] = bits;
      traits[i] += 2 * std::popcount(bits);
    }
  }
}

}  // namespace overfit::sweep
