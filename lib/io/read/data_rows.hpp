// A data file's label and features, picked from its rows, whatever its format.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/read/cell.hpp"
#include "io/read/data_columns.hpp"
#include "io/read/decimal_mark.hpp"
#include "io/read/table.hpp"
#include "overfit/io/read_data.hpp"

namespace overfit::reading {

class DataRows {
 public:
  static constexpr std::size_t max_cells = 10'000'000;

  DataRows(Input& input, const DataReadOptions& options, DataColumns columns);

  /// `cells` has one for each name. All rows have an id, or none has.
  void add(long line, std::span<const Cell> cells, std::optional<std::string_view> id = {});

  /// The last row had no line end, so its last cell may have been cut short.
  void doubt_last_cell() { last_cell_is_unsure_ = true; }

  [[nodiscard]] DataFile finish() &&;

 private:
  [[nodiscard]] Note placed(long line, std::size_t column, const Note& cause) const;
  [[nodiscard]] DecimalMark decimal_mark();
  [[nodiscard]] std::vector<std::vector<Rational>> read_points();
  [[noreturn]] void fail_all_dropped() const;
  [[nodiscard]] std::string check_classes() const;
  [[nodiscard]] Note explained_text(const Note& note, std::size_t object,
                                    std::size_t feature) const;

  Input& input_;
  const DataReadOptions& options_;
  DataColumns columns_;
  std::vector<std::string> texts_;  // By object, then by feature.
  std::vector<bool> typed_;
  std::vector<std::string> labels_;
  std::vector<std::string> ids_;
  std::vector<long> lines_;
  /// For each feature, the dropped objects that lack it.
  std::vector<long> gaps_;
  bool last_cell_is_unsure_ = false;
};

// The formats.
[[nodiscard]] DataFile data_from_table(Table& table, const DataReadOptions& options);
[[nodiscard]] DataFile data_from_libsvm(Source& source, const DataReadOptions& options);
/// False if the layout is that of a table. Leaves the source rewound.
[[nodiscard]] bool looks_like_libsvm(Source& source, const TableLayout& layout);

}  // namespace overfit::reading
