// A data file's label and features, picked from its rows, whatever its format.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "io/read/cell.hpp"
#include "io/read/source.hpp"
#include "overfit/io/read_data.hpp"

namespace overfit::reading {

class DataRows {
 public:
  static constexpr std::size_t max_cells = 10'000'000;

  /// What a format knows of its columns.
  struct Shape {
    /// Empty names become x1, x2, ...
    std::vector<std::string> names;
    bool ids = false;
    char separator = ',';
    /// What a row's number counts, in messages.
    std::string_view unit = "line";
    /// The first row was taken for an object by its looks alone.
    bool header_is_unsure = false;
  };

  DataRows(Source& source, const DataReadOptions& options, Shape shape);

  /// `cells` has one for each name.
  void add(long line, std::span<const Cell> cells);

  /// The last row had no line end, so its last cell may have been cut short.
  void doubt_last_cell() { last_cell_is_unsure_ = true; }

  [[nodiscard]] DataFile finish(std::vector<std::string> phrases) &&;

 private:
  void pick_columns();
  [[nodiscard]] std::string place(long line, std::size_t column) const;
  [[nodiscard]] std::vector<std::vector<Rational>> read_points(std::vector<std::string>& phrases);
  [[nodiscard]] std::string check_classes() const;
  void warn_of_ids(const std::vector<std::vector<Rational>>& points);

  Source& source_;
  const DataReadOptions& options_;
  Shape shape_;
  std::size_t label_ = 0;
  std::vector<std::size_t> features_;
  std::vector<std::string> texts_;  // By object, then by feature.
  std::vector<std::string> labels_;
  std::vector<std::string> ids_;
  std::vector<long> lines_;
  std::vector<std::string> warnings_;
  std::size_t dropped_ = 0;
  bool last_cell_is_unsure_ = false;
};

// The formats.
[[nodiscard]] DataFile data_from_table(Source& source, const DataReadOptions& options);
[[nodiscard]] DataFile data_from_libsvm(Source& source, const DataReadOptions& options);
/// Leaves the source rewound.
[[nodiscard]] bool looks_like_libsvm(Source& source);

}  // namespace overfit::reading
