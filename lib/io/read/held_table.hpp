// A table that is read whole before its first row is used.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "io/read/table.hpp"

namespace overfit::reading {

/// It keeps the cells that are set, in about the bytes that a file has for them, and a row costs
/// the time of those cells. Reading a cell that was set twice throws InputError.
class HeldTable : public Table {
 public:
  HeldTable(Input& input, const TableLayout& layout)
      : Table(input, {.header = true, .ids = layout.ids}) {}

  std::vector<std::string> names;
  /// A name for each row, or none.
  std::vector<std::string> index;

  /// Each returns the index. A cell that is never set is `usual`, whose text must outlast the rows.
  std::size_t add_column(std::string name, Cell usual = {.quoted = true, .absent = true});
  std::size_t add_row(long line);
  void set(std::size_t row, std::size_t column, Cell cell);
  [[nodiscard]] std::size_t rows() const { return rows_.size(); }

  /// Ends the filling. `roles` has one for each column, or none. A copy of a table has no `format`.
  void close(std::string format, std::vector<Role> roles = {});

 private:
  struct Packed {
    long line;
    /// For each cell four bytes of its column, a byte of its flags, its text, and a NUL.
    std::string cells;
  };

  bool read_row() override;
  void end_header() override { latest = {usual_}; }
  void describe() const override {
    if (!found.format.empty()) Table::describe();
  }

  std::vector<Cell> usual_;
  std::vector<Packed> rows_;
  /// The columns that the latest row has set.
  std::vector<std::size_t> touched_;
  std::size_t next_ = 0;
};

}  // namespace overfit::reading
