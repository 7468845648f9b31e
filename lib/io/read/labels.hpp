// True classes that stand apart from the predictions or the features.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/doubts.hpp"
#include "io/read/held_table.hpp"

namespace overfit::reading {

/// The rows of a table. With `labels` each has its own as one more cell, and the table is held
/// whole, since only its length tells whether the labels have a header.
class LabelledRows {
 public:
  /// Reads the labels, if the options have any, and begins the table.
  LabelledRows(Table& table, Expectation expected, const ReadOptions& options);

  /// As `Table::begin` gives them.
  std::vector<std::string> names;

  [[nodiscard]] const Row* next() { return (held_ ? *held_ : table_).next(); }

 private:
  Table& table_;
  std::optional<HeldTable> held_;
};

/// The class of each object from `options.labels`; empty where it is missing.
[[nodiscard]] std::vector<std::string> labels_of(Input& owner, const ReadOptions& options,
                                                 Names ids);

/// For a feature or a true class.
[[nodiscard]] Note missing_value(std::string_view text);

}  // namespace overfit::reading
