// A run without counts, on a sample of the states, to learn what the real one would take.
#pragma once

#include <vector>

#include "counting/sweep/plan.hpp"

namespace overfit::sweep {

/// How far off an estimate from a sample may be, before it is held against a job.
inline constexpr long estimate_margin = 4;

struct DryRunLimits {
  /// The operations that the dry run itself may spend. It takes less on a job that is short.
  double effort = 0;
  /// It may end early once the real run is clearly past one of these.
  double operations = 0;
  double bytes = 0;
};

/// Estimates for the real run. They can be far too low if the dry run ended early.
struct DryRun {
  double operations = 0;
  double peak_bytes = 0;
  bool clearly_too_large = false;
  /// The operations up to each level and then up to the end, as far as the dry run went.
  std::vector<double> milestones;

  [[nodiscard]] bool is_whole(long depth) const { return std::ssize(milestones) >= depth + 2; }
};

[[nodiscard]] DryRun dry_run(const Plan& plan, const DryRunLimits& limits, const RunControl& run);

}  // namespace overfit::sweep
