// `tail`, `bound` and `formula`.
#pragma once

#include <map>

#include "overfit/formulas/formulas.hpp"
#include "overfit/io/report.hpp"
#include "overfit/jobs/answer.hpp"
#include "overfit/jobs/request.hpp"

namespace overfit::jobs {

struct TailRequest : Request {
  enum class Side { lower, upper, point };

  std::optional<long> objects;
  std::optional<long> train;
  std::optional<long> errors;
  std::optional<Rational> at;
  std::optional<Rational> eps;
  std::optional<Side> side;
  std::optional<Rational> coverage;
  std::optional<std::string> figures;
};

struct Tail {
  /// Absent if only figures were asked for.
  Quantity probability;
  /// Drawn if `figures` or `coverage` is given.
  std::vector<Figure> figures;
};

[[nodiscard]] Answer<Tail> run(TailRequest request);

/// {"capacity", {{"train", 1000}, {"capacity", 7}, {"eta", ratio(1, 20)}}}. A flag has the value 1.
struct BoundRequest : Request {
  std::string name;
  std::map<std::string, Rational> values;
};

/// The values by their keys in JSON.
[[nodiscard]] Answer<std::map<std::string, Quantity>> run(BoundRequest request);

struct FormulaRequest : Request, Input {
  std::optional<Rule> rule;
  /// With both, the answer's `write` shows each formula's value too.
  std::optional<long> train;
  std::optional<long> control;
  std::optional<long> max_work_seconds;
  std::optional<long> max_memory_bytes;
};

[[nodiscard]] Answer<Formulas> run(FormulaRequest request);

}  // namespace overfit::jobs
