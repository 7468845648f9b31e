// `compare`, and `analyze` over a series of values.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "overfit/analysis/comparison.hpp"
#include "overfit/analysis/series.hpp"
#include "overfit/jobs/analyze.hpp"

namespace overfit::jobs {

/// Bounds beside the truth on each family of the atlas, which docs/atlas.md lists.
struct CompareRequest : Request {
  /// All that are shipped, if there is neither a name here nor a bound of the user's.
  std::vector<std::string> bounds;
  CombinatorialBoundOptions bound_options;
  /// All, if there is no name.
  std::vector<std::string> families;
  /// A folder for a saved result NAME.json of each family.
  std::optional<std::string> save;
};

[[nodiscard]] Answer<Comparison> run(CompareRequest request);

/// The source is read once, and a family is built once unless its objects vary. The limits hold
/// for each point alone. It takes no `save`.
struct SeriesRequest : AnalyzeRequest {
  /// "train", "best", "max-errors", or with `family` also "objects".
  std::string vary;
  std::vector<Rational> values;
  std::optional<std::string> figures;
};

[[nodiscard]] Answer<Series> run(SeriesRequest request);

}  // namespace overfit::jobs
