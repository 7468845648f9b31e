// A matrix file's cells as bits, in the file's order, whatever its format.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/bits.hpp"
#include "io/read/cell.hpp"
#include "io/read/choice.hpp"
#include "io/read/table.hpp"
#include "overfit/io/read_matrix.hpp"

namespace overfit::reading {

class ErrorGrid {
 public:
  /// Throws LimitError for a row that is too wide.
  ErrorGrid(Input& input, const MatrixReadOptions& options, std::size_t width,
            bool rows_are_objects);

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] bool errs(std::size_t row, std::size_t column) const {
    return test_bit(stored_row(row), column);
  }

  /// Applies `columns` and `drop` to the file's columns, of which the last `width()` are the
  /// grid's. Classifiers without a name get theirs. Returns which of the file's columns are left
  /// out.
  std::vector<bool> choose(std::vector<std::string>& names);
  [[nodiscard]] bool leaves_out(std::size_t column) const {
    return !left_out_.empty() && left_out_[column];
  }
  /// After `choose`: names the row in the making, or clears it and returns false if it is left out.
  [[nodiscard]] bool takes_row(std::optional<std::string_view> name);

  /// The row in the making, with the file's 0 and 1.
  [[nodiscard]] std::span<Word> row() { return row_; }

  /// Sets a cell of that row. False if the options do not allow such a cell.
  [[nodiscard]] bool set(std::size_t column, CellKind kind) {
    if (!is_bit(kind)) return set_missing(column, kind);
    row_[column / word_bits] |= Word{kind == CellKind::one} << column % word_bits;
    return true;
  }

  /// Keeps the row, and starts a clear one. Throws LimitError.
  void end_row();

  /// Each of these is as long as the grid, or empty.
  std::vector<std::string> row_names;
  std::vector<std::string> column_names;

  [[nodiscard]] MatrixFile finish() &&;

 private:
  /// Checks that something is left, and says how it was read.
  void end_reading();
  bool set_missing(std::size_t column, CellKind kind);
  [[nodiscard]] BitSpan stored_row(std::size_t index) const;
  [[nodiscard]] std::vector<std::size_t> kept_objects();
  template <typename Visit>
  void for_each_transposed(const std::vector<std::size_t>& objects, Visit visit) const;
  template <typename Visit>
  void for_each_row(const std::vector<std::size_t>& objects, Visit visit) const;

  Input& input_;
  const MatrixReadOptions& options_;
  std::size_t width_;
  bool rows_are_objects_;
  std::vector<Word> row_;
  /// 64 rows to a block, so that growth never copies the whole.
  std::vector<std::vector<Word>> blocks_;
  std::size_t rows_ = 0;
  std::vector<bool> dropped_;
  std::size_t missing_cells_ = 0;
  Choice choice_;
  std::vector<bool> left_out_;
  std::size_t rows_offered_ = 0;
};

/// Why `set` refused a cell, and the option that would allow it.
[[nodiscard]] Note bit_complaint(std::string_view text);

// The forms of a matrix.
[[nodiscard]] ErrorGrid grid_from_table(Table& table, const MatrixReadOptions& options);
[[nodiscard]] ErrorGrid grid_from_predictions(Table& table, const MatrixReadOptions& options);

}  // namespace overfit::reading
