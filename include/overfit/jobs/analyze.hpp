// `analyze` and `report`, and the analysis of any learning method.
#pragma once

#include "overfit/counting/learner.hpp"
#include "overfit/io/report.hpp"
#include "overfit/jobs/answer.hpp"
#include "overfit/jobs/request.hpp"

namespace overfit::jobs {

/// A string is "uniform", "q" or a path.
using PriorSource = std::variant<std::monostate, std::string, Frame, Prior>;

struct AnalyzeRequest : ResumableRequest, Input, Curve, Counting {
  std::optional<long> best;
  bool deep_tail = false;
  std::optional<std::string> save;
  std::optional<Rational> eta;
  PriorSource prior;
  std::vector<std::string> bounds;
  CombinatorialBoundOptions bound_options;
  std::optional<Accept> accept;
  /// Set it if the result may be saved, drawn or read at another eps later.
  bool whole_laws = false;
};

[[nodiscard]] Answer<Analysis> run(AnalyzeRequest request);

/// An Analysis as the source is shown as it is, unless an option of `analyze` is given.
struct ReportRequest : AnalyzeRequest {
  /// For "-", the answer's `write` gives the page. Otherwise it writes nothing.
  std::optional<std::string> output;
  std::optional<std::string> figures;
  std::optional<std::string> title;
};

struct Page {
  Report report;
  Answer<Analysis> analysis;
};

Answer<Page> run(ReportRequest request);

/// The ladder of the family that the learner really used, as `count_learner` finds it.
struct LearnerRequest : Request, Curve, Counting {
  Learner learner;
  std::optional<long> objects;
  std::optional<std::string> name;
  std::vector<std::string> ids;
  std::optional<long> max_calls;
  std::vector<std::string> bounds;
  /// Make the first 16 calls and every 16th one twice, and refuse a learner whose answers differ.
  bool check_repeats = false;
  std::vector<UserBound> user_bounds;
  std::optional<Rational> eta;
};

[[nodiscard]] Answer<Analysis> run(LearnerRequest request);

}  // namespace overfit::jobs
