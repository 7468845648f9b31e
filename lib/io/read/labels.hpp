// The names of classes, in data and in predictions.
#pragma once

#include <string>
#include <string_view>

#include "overfit/exact/note.hpp"

namespace overfit::reading {

/// Fewer spellings than for a number: "none" and "-" are classes.
[[nodiscard]] bool is_missing_label(std::string_view text);

/// Trimmed, with a whole number in its plain spelling: "+1", "1.0" and "1e+00" give "1".
[[nodiscard]] std::string plain_label(std::string_view text);

/// The same for a true class and a prediction of it: also "True" and "1".
[[nodiscard]] std::string class_key(std::string_view text);

[[nodiscard]] Note missing_truth(std::string_view text);

/// The same for labels that differ only in letter case or a full stop at the end.
[[nodiscard]] std::string label_likeness(std::string_view label);

}  // namespace overfit::reading
