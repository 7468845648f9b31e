// A run without counts, on a sample of the states, to learn what the real one would take.
#pragma once

#include <vector>

#include "counting/sweep/plan.hpp"

namespace overfit::sweep {

struct TrialLimits {
  /// The trial thins its states so as to spend about this many operations.
  double effort = 0;
  /// It ends early once its estimate has passed one of these.
  double operations = 0;
  double bytes = 0;
};

/// Estimates for the real run. They are too low if the trial ended early.
struct Trial {
  double operations = 0;
  double peak_bytes = 0;
  /// The operations up to each level, then up to the end.
  std::vector<double> milestones;
  /// What the trial itself took.
  double effort = 0;
  /// No state was left out, so the figures are the run's own.
  bool exact = true;
  bool complete = false;
};

[[nodiscard]] Trial run_trial(const Plan& plan, const TrialLimits& limits, const RunControl& run);

}  // namespace overfit::sweep
