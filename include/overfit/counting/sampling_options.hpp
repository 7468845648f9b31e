#pragma once

#include <cstdint>

namespace overfit {

/// Which partitions are drawn. They depend on the split and on these alone: never on the rule, the
/// threads or the processor. A longer run with the same seed starts with the same partitions.
struct SamplingOptions {
  static constexpr long max_samples = 1'000'000'000'000;

  /// From 1 to `max_samples`.
  long samples = 100'000;
  std::uint64_t seed = 0;
};

}  // namespace overfit
