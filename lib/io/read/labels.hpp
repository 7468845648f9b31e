// True classes that stand apart from the predictions or the features.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/held_table.hpp"
#include "io/read/layout.hpp"
#include "io/read/names.hpp"

namespace overfit::reading {

/// The rows of a table. With `labels` each has its own as one more cell, and the table is held
/// whole, since only its length tells whether the labels have a header.
class LabelledRows {
 public:
  /// Reads the labels, if the options have any, and begins the table.
  LabelledRows(Table& table, Expectation expected, const ReadOptions& options);

  /// As `Table::begin` gives them.
  std::vector<std::string> names;

  [[nodiscard]] const Row* next();

 private:
  Table& table_;
  std::optional<HeldRows> held_;
  std::vector<std::string> ids_;
  std::size_t next_ = 0;
  Row row_;
};

/// The class of each object from `options.labels`; empty where it is missing.
[[nodiscard]] std::vector<std::string> labels_of(Input& owner, const ReadOptions& options,
                                                 Names ids);

[[nodiscard]] inline bool has_labels(const ReadOptions& options) {
  return options.labels.index() != 0;
}

[[nodiscard]] Note missing_truth(std::string_view text);

}  // namespace overfit::reading
