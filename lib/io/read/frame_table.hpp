// The rows of a frame. Its numbers have no spelling to guess.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "io/read/table.hpp"
#include "overfit/io/frame.hpp"

namespace overfit::reading {

class FrameTable : public Table {
 public:
  /// Throws InputError for an empty or ragged frame, and for a layout that only a file can have.
  FrameTable(Input& input, const Frame& frame, const TableLayout& layout);

 private:
  bool read_row() override;
  bool read_bits(std::span<Word> bits, bool after_id) override;
  void describe() const override;

  /// Moves on, with only the first `columns` cells in `latest`.
  bool advance(std::size_t columns);
  void read_names(std::size_t columns);

  const Frame& frame_;
  bool named_;
  std::size_t rows_ = 0;
  std::size_t next_ = 0;
  std::vector<std::string> texts_;
};

}  // namespace overfit::reading
