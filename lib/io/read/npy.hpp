// NumPy's .npy format, versions 1 to 3 (numpy.lib.format), for arrays of booleans and numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "io/read/cell.hpp"
#include "io/read/source.hpp"
#include "overfit/io/frame.hpp"
#include "overfit/io/read_layout.hpp"

namespace overfit::reading {

/// Gives the elements in the order in which they are stored. A vector is one column.
class NpyArray {
 public:
  /// Throws InputError for a damaged header, another type, more than two axes, or no element; and
  /// for a layout that asks for what an array does not have.
  NpyArray(Source& source, const TableLayout& layout);

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  /// Fortran order: one column after another.
  [[nodiscard]] bool by_column() const { return by_column_; }

  [[nodiscard]] std::string description() const;

  /// Moves to the next element. Throws InputError if the file ends first.
  void advance();
  [[nodiscard]] CellKind kind() const;
  /// A float as the shortest decimal that rounds to it.
  [[nodiscard]] std::string text() const;

  /// Throws InputError if anything follows the last element.
  void finish();

  /// All elements at once, in place of the calls above.
  [[nodiscard]] Frame frame();

 private:
  void read_type(std::string_view header);
  void read_shape(std::string_view header);
  [[nodiscard]] double as_float() const;
  [[nodiscard]] std::int64_t as_whole() const;
  template <typename Get>
  [[nodiscard]] Frame frame_of(Get get);

  Source& source_;
  std::size_t rows_ = 0;
  std::size_t columns_ = 1;
  bool by_column_ = false;
  bool big_endian_ = false;
  char type_ = 0;
  std::size_t size_ = 0;
  std::string_view ahead_;
  std::uint64_t element_ = 0;
};

}  // namespace overfit::reading
