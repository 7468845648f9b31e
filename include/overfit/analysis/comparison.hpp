// Bounds beside the truth on many families.
#pragma once

#include <string>
#include <vector>

#include "overfit/analysis/analyze.hpp"

namespace overfit {

struct ComparedFamily {
  std::string name;
  /// What it tells about a bound, in a line.
  std::string why;
  /// Exact, at one eps. The truth there is above 0.
  Analysis analysis;
  /// For each of its bounds: that over the pessimistic R, or over the uniform functional. Absent
  /// if the bound was skipped or did not apply.
  std::vector<Quantity> ratios;
};

/// One bound's ratios. A quantity is absent, and a name empty, if there is none to give.
struct BoundSummary {
  BoundDescription description;
  Quantity median;
  /// The nearest to 1 and the furthest from it, among the families on which it does not fail.
  Quantity best;
  std::string best_family;
  Quantity worst;
  std::string worst_family;
  /// Where it is positive, and no bound on that side of that functional is certainly nearer.
  std::vector<std::string> wins;
  /// Where it is certainly on the wrong side of the truth.
  std::vector<std::string> fails;
  /// Where it has no value.
  std::vector<std::string> skipped;
};

struct Comparison {
  std::vector<ComparedFamily> families;
  std::vector<BoundSummary> summary;
};

}  // namespace overfit
