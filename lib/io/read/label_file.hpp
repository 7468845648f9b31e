// True classes that stand apart from the predictions or the features.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "io/read/choice.hpp"
#include "io/read/table.hpp"
#include "overfit/io/frame.hpp"

namespace overfit::reading {

/// One column or row of classes, perhaps beside their ids.
class LabelFile {
 public:
  /// `owner` is the input that they belong to.
  LabelFile(const PathOrFrame& from, Input& owner, const std::optional<std::string>& encoding);

  [[nodiscard]] bool has_class(std::string_view text) const;

  /// The class of each object, empty if it is missing. They go by id if both sides have ids, and
  /// otherwise in order, after a header if there is one more. Throws InputError if they do not fit.
  [[nodiscard]] std::vector<std::string_view> of_objects(std::size_t count, Names ids) const;

 private:
  void read(Table& table);
  [[nodiscard]] std::optional<std::vector<std::string_view>> by_id(Names ids) const;

  Input& owner_;
  std::string name_;
  std::vector<std::string> labels_;
  std::vector<std::string> ids_;
  std::unordered_set<std::string> classes_;
  bool may_have_header_ = false;
};

/// The rows of a table that has begun. With labels, each has its own as one more cell; the table is
/// then held whole, since only its length tells whether the labels have a header.
class LabelledRows {
 public:
  LabelledRows(Table& table, const LabelFile* labels);

  [[nodiscard]] const Row* next();

 private:
  Table& table_;
  bool is_held_;
  std::vector<std::string_view> labels_;
  std::vector<std::string> ids_;
  std::vector<long> lines_;
  /// For each cell a byte of its flags, its text, and a NUL.
  std::string cells_;
  std::size_t position_ = 0;
  std::size_t next_ = 0;
  Row row_;
};

}  // namespace overfit::reading
