// Rows that are read whole before the first is used.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/table.hpp"

namespace overfit::reading {

/// It keeps the cells that are set, in about the bytes that a file has for them.
class HeldRows {
 public:
  explicit HeldRows(Input& input) : input_(input) {}

  /// Each returns the index. A cell that is never set is `usual`, whose text must outlast the rows.
  std::size_t add_column(Cell usual = {.quoted = true, .absent = true});
  std::size_t add_row(long line);
  void set(std::size_t row, std::size_t column, Cell cell);

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  /// Makes `row` this one, at the cost of the cells that the two have set. `row` must be empty, or
  /// as the last call left it. Throws InputError for a cell that was set twice.
  void get(std::size_t index, Row& row);

 private:
  struct Packed {
    long line;
    /// For each cell four bytes of its column, a byte of its flags, its text, and a NUL.
    std::string cells;
  };

  Input& input_;
  std::vector<Cell> usual_;
  std::vector<Packed> rows_;
  std::vector<std::size_t> touched_;
};

/// The table of a format that declares the names of its columns.
class HeldTable : public Table {
 public:
  HeldTable(Input& input, const TableLayout& layout)
      : Table(input, {.header = true, .ids = layout.ids}), rows(input) {}

  HeldRows rows;
  std::vector<std::string> names;
  /// A name for each row, or none.
  std::vector<std::string> index;

  /// Ends the filling. `roles` has one for each column, or none.
  void close(std::string format, std::vector<Role> roles = {});

 private:
  bool read_row() override;
  void end_header() override { latest = {}; }
  void describe() const override;

  std::string format_;
  std::size_t next_ = 0;
};

}  // namespace overfit::reading
