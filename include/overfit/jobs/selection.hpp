// `select` and `gaussian`. Without `objects_seed`, `seed` draws the objects as well.
#pragma once

#include <utility>

#include "overfit/analysis/regularisation.hpp"
#include "overfit/analysis/select.hpp"
#include "overfit/jobs/answer.hpp"
#include "overfit/jobs/request.hpp"

namespace overfit::jobs {

struct SelectRequest : ResumableRequest, Input, Counting {
  std::optional<long> levels;
  /// In place of the source: a name and a matrix for each level.
  std::vector<std::pair<std::string, Source>> matrices;
  std::optional<SrmPenalty> penalty;
  std::optional<Rational> train;
  std::optional<Rational> eta;
  std::optional<std::string> figures;
};

[[nodiscard]] Answer<Selection> run(SelectRequest request);

struct GaussianRequest : ResumableRequest, Input, Counting {
  std::vector<Rational> sigma;
  std::optional<long> radius;
  std::optional<Rational> eta;
  /// As in OccamOptions.
  bool count_failures = true;
};

[[nodiscard]] Answer<Regularisation> run(GaussianRequest request);

}  // namespace overfit::jobs
