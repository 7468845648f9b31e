// A run without counts, on a sample of the states, to learn what the real one would take.
#pragma once

#include <vector>

#include "counting/sweep/recurrence.hpp"

namespace overfit::sweep {

struct DryRunLimits {
  /// The operations that the dry run itself may spend. It takes less on a problem that is short.
  double effort = 0;
  /// It ends early once the real run is past one of these.
  double operations = 0;
  double bytes = 0;
};

/// Estimates for the real run, as far as the dry run went.
struct DryRun {
  double operations = 0;
  double peak_bytes = 0;
  /// What the dry run itself spent.
  double effort = 0;
  /// No state was left out, so the figures are the real run's.
  bool is_exact = true;
  /// The operations up to each level and then up to the end.
  std::vector<double> milestones;
  /// Of the states of each level.
  std::vector<double> level_bytes;

  [[nodiscard]] bool is_whole(long depth) const { return std::ssize(milestones) >= depth + 2; }
  /// An estimate from a sample is seldom too high, and seldom by more than a half.
  [[nodiscard]] bool outgrows(double bytes) const {
    return peak_bytes > (is_exact ? 1 : 1.5) * bytes;
  }
};

/// A guess at the operations after the last of these milestones, from their trend.
[[nodiscard]] double operations_after(const std::vector<double>& milestones, long depth);

[[nodiscard]] DryRun dry_run(const Recurrence& recurrence, const DryRunLimits& limits,
                             const RunControl& run);

}  // namespace overfit::sweep
