// What the name of a column or a row suggests that it holds.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

namespace overfit::reading {

using Names = std::span<const std::string>;

/// Such as "id", "doc_id" and "Unnamed: 0": enough to take a first column for ids.
[[nodiscard]] bool names_ids(std::string_view name);
/// Such as "class", "label" and "y_true": enough to doubt any other column as the class.
[[nodiscard]] bool names_classes(std::string_view name);
/// Such as "Total" and "Mean:".
[[nodiscard]] bool names_totals(std::string_view name);

/// Such as "Class label", "y_test" and "obs". Not "y" among `others` that hold "x" or "z".
[[nodiscard]] bool hints_classes(std::string_view name, Names others = {});
/// Such as "Survived": the class of a data set if it stands first.
[[nodiscard]] bool hints_outcome(std::string_view name);
/// Such as "y_pred" and "svm.prediction".
[[nodiscard]] bool hints_predictions(std::string_view name);
/// Such as "fold", "seed" and "is_train".
[[nodiscard]] bool hints_runs(std::string_view name);
/// Those of them that go over the same objects again, such as "repeat".
[[nodiscard]] bool hints_repeats(std::string_view name);
/// Such as "Case no" and "Sample code number".
[[nodiscard]] bool hints_ids(std::string_view name);
/// Those of them that stand for one object each, such as "row", "task_id" and "question".
[[nodiscard]] bool hints_items(std::string_view name);
/// Such as "model" and "system_name".
[[nodiscard]] bool hints_systems(std::string_view name);
/// Such as "x", "feature_7" and "dose": a feature, though its values may count the rows.
[[nodiscard]] bool hints_coordinate(std::string_view name);

/// What 1 means under a name such as "svm_passed" or "is_wrong".
enum class Sense { unknown, right, wrong };
[[nodiscard]] Sense sense_of(std::string_view name);
/// Whether the name says that and nothing else, as "pass1" and "metrics.exact_match" do.
[[nodiscard]] bool is_bare_verdict(std::string_view name);

/// Names that differ in their last number alone, as "task_7" and "task_12" do.
struct Numbering {
  /// The rest of each name, in lower case.
  std::string stem;
  bool shares_stem = false;
  /// They number their things, which "resnet18" and "resnet50" do not.
  bool counts = false;
  /// Each name has a number at its end, whatever its stem.
  bool ends_in_numbers = false;
};
[[nodiscard]] Numbering numbering_of(Names names);

/// They are 0, 1, 2, ... or 1, 2, 3, ...
[[nodiscard]] bool counts_rows(const auto& texts) {
  long next = !texts.empty() && texts.front() == "0" ? 0 : 1;
  return std::ranges::all_of(texts, [&](auto& text) { return text == std::to_string(next++); });
}

/// Null if no name comes twice. Empty ones may.
[[nodiscard]] const std::string* first_repeat(Names names);

/// Whether a name is written behind an apostrophe: one that a spreadsheet would run, a row's name
/// that would pass for totals, or either of these behind apostrophes of its own.
[[nodiscard]] bool needs_guard(std::string_view name, bool of_row);
/// The name that a cell stands for.
[[nodiscard]] std::string_view unguarded(std::string_view text, bool of_row);

}  // namespace overfit::reading
