// A data file's label and features, picked from its rows, whatever its format.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/read/cell.hpp"
#include "io/read/table.hpp"
#include "overfit/io/read_data.hpp"

namespace overfit::reading {

class DataRows {
 public:
  static constexpr std::size_t max_cells = 10'000'000;

  /// What a format knows of its columns.
  struct Shape {
    /// Empty names become x1, x2, ...
    std::vector<std::string> names;
    /// The first column holds ids.
    bool ids = false;
    /// The first row was taken for an object by its looks alone.
    bool header_is_unsure = false;
  };

  DataRows(Input& input, const DataReadOptions& options, Shape shape);

  /// `cells` has one for each name. All rows have an id, or none has.
  void add(long line, std::span<const Cell> cells, std::optional<std::string_view> id = {});

  /// The last row had no line end, so its last cell may have been cut short.
  void doubt_last_cell() { last_cell_is_unsure_ = true; }

  [[nodiscard]] DataFile finish() &&;

 private:
  void pick_columns();
  [[nodiscard]] Note placed(long line, std::size_t column, const Note& cause) const;
  [[nodiscard]] std::vector<std::vector<Rational>> read_points();
  [[nodiscard]] std::string check_classes() const;
  void doubt_ids(const std::vector<std::vector<Rational>>& points);

  Input& input_;
  const DataReadOptions& options_;
  Shape shape_;
  std::size_t label_ = 0;
  std::vector<std::size_t> features_;
  std::vector<std::string> texts_;  // By object, then by feature.
  std::vector<bool> typed_;
  std::vector<std::string> labels_;
  std::vector<std::string> ids_;
  std::vector<long> lines_;
  bool last_cell_is_unsure_ = false;
};

// The formats.
[[nodiscard]] DataFile data_from_table(Table& table, const DataReadOptions& options);
[[nodiscard]] DataFile data_from_libsvm(Source& source, const DataReadOptions& options);
/// Leaves the source rewound.
[[nodiscard]] bool looks_like_libsvm(Source& source);

}  // namespace overfit::reading
