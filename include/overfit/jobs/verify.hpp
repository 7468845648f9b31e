// `verify`, the same search for a counterexample to a conjecture, and `extremal`.
#pragma once

#include "overfit/jobs/answer.hpp"
#include "overfit/jobs/request.hpp"
#include "overfit/verify/conjecture.hpp"
#include "overfit/verify/extremal.hpp"

namespace overfit::jobs {

struct Search {
  std::optional<long> objects;
  std::optional<long> classifiers;
  std::optional<long> random;
  std::optional<long> climbs;
  std::optional<long> seed;
};

struct VerifyRequest : ResumableRequest, Search {
  /// All claims, if there is no name.
  std::vector<std::string> names;
  bool list = false;
};

struct ClaimResult {
  std::string name;
  std::string statement;
  bool expected = true;
  /// Absent under `list`.
  std::optional<bool> holds;
};

[[nodiscard]] Answer<std::vector<ClaimResult>> run(VerifyRequest request);

struct ConjectureRequest : Request, Search {
  Conjecture conjecture;
};

/// Its answer has no `write`.
[[nodiscard]] Answer<ConjectureResult> run(ConjectureRequest request);

struct ExtremalRequest : Request {
  std::optional<long> objects;
  std::optional<long> classifiers;
  /// As in `Curve`.
  std::optional<Rational> train;
  std::optional<Rational> eps;
  std::optional<long> max_work_seconds;
  bool local_search = false;
  std::optional<long> seed;
  std::optional<std::string> witness;
};

[[nodiscard]] Answer<Extremal> run(ExtremalRequest request);

}  // namespace overfit::jobs
