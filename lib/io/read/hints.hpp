// What a column's name suggests that it holds.
#pragma once

#include <string_view>

namespace overfit::reading {

/// Such as "Class label", "y_test" and "obs".
[[nodiscard]] bool hints_classes(std::string_view name);
/// Such as "y_pred" and "svm.prediction".
[[nodiscard]] bool hints_predictions(std::string_view name);
/// Such as "fold", "seed" and "is_train".
[[nodiscard]] bool hints_runs(std::string_view name);
/// Such as "row.names" and "Sample code number".
[[nodiscard]] bool hints_ids(std::string_view name);
/// Such as "model" and "system_name".
[[nodiscard]] bool hints_systems(std::string_view name);

/// What 1 means under a name such as "passed" or "is_wrong".
enum class Sense { unknown, right, wrong };
[[nodiscard]] Sense sense_of(std::string_view name);

}  // namespace overfit::reading
