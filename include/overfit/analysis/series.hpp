// An analysis for each value of one option.
#pragma once

#include <string>
#include <vector>

#include "overfit/analysis/analyze.hpp"

namespace overfit {

struct SeriesPoint {
  /// For a share of the objects, the resulting l.
  long value = 0;
  /// As a run of its own gives it.
  Analysis analysis;
};

struct Series {
  /// "train", "best", "max-errors" or "objects".
  std::string vary;
  /// In the order given.
  std::vector<SeriesPoint> points;
};

}  // namespace overfit
