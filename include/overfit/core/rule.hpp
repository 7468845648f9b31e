#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace overfit {

/// How learning picks a column, given the training objects. The first four minimise the training
/// errors (ERM) and differ in how they break ties. A tie that is left goes to the first column.
class Rule {
 public:
  /// Ties go to the column with the most errors in all. No ERM overfits more often.
  [[nodiscard]] static Rule pessimistic();
  /// Ties go to the column with the fewest errors in all. No ERM overfits less often.
  [[nodiscard]] static Rule optimistic();
  /// Ties go to the first column.
  [[nodiscard]] static Rule first();
  /// Each of the tied columns is equally likely. The result is exact: nothing is drawn.
  [[nodiscard]] static Rule random();
  /// The column that overfits most, then the one with the most errors. Its probability of
  /// overfitting is the uniform functional P[max delta >= eps].
  [[nodiscard]] static Rule discrepancy();

  /// One of the rules above, by its name. Throws InputError for any other.
  [[nodiscard]] static Rule named(std::string_view name);

  [[nodiscard]] const std::string& name() const;

  struct Definition;  ///< Private to the library.
  explicit Rule(std::shared_ptr<const Definition> definition);
  [[nodiscard]] const Definition& definition() const { return *definition_; }

 private:
  std::shared_ptr<const Definition> definition_;
};

}  // namespace overfit
