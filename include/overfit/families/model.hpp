// Model families: sets of columns so regular that their probability of overfitting has a formula.
// `model_kinds` describes each one, and docs/families.md gives their sources.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "overfit/core/error_matrix.hpp"
#include "overfit/core/rule.hpp"
#include "overfit/core/run_control.hpp"
#include "overfit/exact/numbers.hpp"
#include "overfit/exact/split.hpp"
#include "overfit/families/family_options.hpp"

namespace overfit {

struct ModelParameter {
  std::string name;
  std::string meaning;  ///< With the default, if there is one.
  bool required = true;
};

struct ModelKind {
  std::string name;
  std::string summary;
  std::vector<ModelParameter> parameters;
  /// Values that make a small family on 20 objects.
  std::map<std::string, long> example;
};

/// Every kind of family that `Model` knows.
[[nodiscard]] std::vector<ModelKind> model_kinds();

struct ClosedFormOptions {
  /// Also give the uniform functional, if the family has a formula for it.
  bool uniform = true;
  /// A formula that is estimated to take more seconds of one core is refused. The estimate counts
  /// operations, so it is the same on any machine.
  long max_work_seconds = 1000;
  RunControl run;
};

struct ClosedFormPoint {
  Rational eps;
  Rational overfitting;             ///< R_eps = P[delta >= eps].
  std::optional<Rational> uniform;  ///< P[max delta >= eps].
};

/// Exact results, equal to those of `count_outcomes` on the model's matrix.
struct ClosedForm {
  Split split;
  std::string rule;
  /// A point for each eps, in the order given.
  std::vector<ClosedFormPoint> curve;
  /// The mean error rate in control, and E delta. Only `Rule::discrepancy` on a monotone chain
  /// lacks them.
  std::optional<Rational> ccv;
  std::optional<Rational> mean_overfitting;
  /// q(a) for each column of a monotone chain under ERM. Empty otherwise.
  std::vector<Rational> chosen;
};

/// One model family on L objects. It never changes, so copies are cheap and threads may share it.
///
///   const Model ball("ball", Objects{2000}, {{"errors", 200}, {"radius", 30}});
///   ball.closed_form({Train{1200}, Control{800}}, Rule::random(), {ratio(1, 20)});
class Model {
 public:
  static constexpr long max_objects = 20'000;

  /// Throws InputError for a name or a parameter that `model_kinds` does not list, a missing or
  /// negative one, or a family that does not fit on the objects; LimitError past `max_objects`.
  Model(std::string_view name, Objects objects, const std::map<std::string, long>& parameters);

  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] long objects() const;
  /// As they were given.
  [[nodiscard]] const std::map<std::string, long>& parameters() const;

  /// D, found without building a column.
  [[nodiscard]] Integer classifiers() const;

  /// The errors of the best column.
  [[nodiscard]] long least_errors() const;

  /// The columns by error count, then by their sets of errors in lexicographic order; a seeded
  /// family keeps the order in which it was drawn. Time O(D L log D). Throws LimitError at once
  /// past `max_classifiers` or the limits of ErrorMatrix, InputError if a seeded chain finds no new
  /// column to step to, and Interrupted.
  [[nodiscard]] ErrorMatrix matrix(std::uint64_t max_classifiers = FamilyOptions().max_classifiers,
                                   const RunControl& run = {}) const;

  [[nodiscard]] bool has_closed_form(const Rule& rule) const;

  /// What `rule` learns, for any list of eps, without the matrix. `Rule::discrepancy` gives the
  /// uniform functional. Most families take O(L^2) operations on L-bit numbers for a whole curve.
  /// Throws InputError if the rule has no formula or the split is of other objects, LimitError at
  /// once past a limit, and Interrupted.
  [[nodiscard]] ClosedForm closed_form(Split split, const Rule& rule,
                                       const std::vector<Rational>& eps,
                                       const ClosedFormOptions& options = {}) const;

 private:
  struct Definition;
  std::shared_ptr<const Definition> definition_;
};

}  // namespace overfit
