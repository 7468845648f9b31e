// NumPy's .npy format, versions 1 to 3 (numpy.lib.format), for arrays of booleans and numbers.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "exact/quote.hpp"
#include "io/read/table.hpp"
#include "overfit/core/error_matrix.hpp"

namespace overfit::reading {
namespace {

std::uint64_t whole_from_bytes(std::string_view bytes, bool big_endian) {
  std::uint64_t value = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    value =
        value << 8U | static_cast<unsigned char>(bytes[big_endian ? at : bytes.size() - 1 - at]);
  }
  return value;
}

/// What the header says of the array. A vector is one column.
struct NpyArray {
  std::size_t rows = 0;
  std::size_t columns = 1;
  bool by_column = false;
  bool big_endian = false;
  /// NumPy's letter for the type of an element, and its bytes.
  char type = 0;
  std::size_t size = 0;
};

/// The header is a Python dictionary. Returns the value of a key, up to one of the `ends`.
std::string npy_entry(std::string header, std::string_view key, std::string_view ends) {
  std::erase(header, ' ');
  header.erase(0, header.find(':', header.find(key)));
  return header.empty() ? "" : header.substr(1, header.find_first_of(ends) - 1);
}

NpyArray read_npy_header(Source& source) {
  const auto take = [&](std::size_t count) {
    const std::string_view bytes = source.take(count);
    if (bytes.size() < count) source.fail({"bad_npy", "the .npy header is cut off"});
    return bytes;
  };
  const auto require = [&](bool holds, std::string_view text, std::string_view flaw) {
    if (!holds) source.fail(cell_note("bad_npy", text, flaw));
  };
  const int version = static_cast<unsigned char>(take(8)[6]);
  require(version >= 1 && version <= 3, std::to_string(version), "is no known version of .npy");
  const std::string header(take(whole_from_bytes(take(version == 1 ? 2 : 4), false)));

  std::string type = npy_entry(header, "descr", ",}");
  std::erase_if(type, [](char c) { return c == '\'' || c == '"'; });
  constexpr std::string_view known_types = " b1 i1 u1 i2 u2 i4 u4 i8 u8 f4 f8 ";
  require(type.size() == 3 && known_types.find(' ' + type.substr(1) + ' ') != known_types.npos &&
              (type[2] == '1' || type[0] == '<' || type[0] == '>'),
          type, "is not the .npy type of a bool, an integer, float32 or float64");
  const std::string order = npy_entry(header, "fortran_order", ",}");
  require(order == "True" || order == "False", order, "is no order of a .npy array");

  const std::string shape = npy_entry(header, "shape", ")");
  const std::size_t comma = shape.find(',');
  const std::string columns = shape.substr(comma + 1);
  const std::string rows = shape.starts_with('(') ? shape.substr(1, comma - 1) : "";
  const NpyArray array{.rows = whole_number(rows).value_or(0),
                       .columns = columns.empty() ? 1 : whole_number(columns).value_or(0),
                       .by_column = order == "True",
                       .big_endian = type[0] == '>',
                       .type = type[1],
                       .size = static_cast<std::size_t>(type[2] - '0')};
  require(array.rows > 0 && array.columns > 0, shape + ')', "is not the .npy shape of a table");
  if (std::max(array.rows, array.columns) > ErrorMatrix::max_objects)
    source.fail_limit(ErrorMatrix::max_objects, "rows or columns, in " + quote(shape + ')'));
  if (array.rows * array.columns > ErrorMatrix::max_cells)
    source.fail_limit(ErrorMatrix::max_cells, "cells, in " + quote(shape + ')'));
  return array;
}

/// A float stands for the shortest decimal that rounds to it.
class NpyTable : public Table {
 public:
  NpyTable(Source& source, const NpyArray& array, bool may_turn)
      : Table(source, {.header = false, .ids = false}),
        source_(source),
        array_(array),
        is_held_(array.by_column && !may_turn) {
    found.format = fmt::format("a {} x {} .npy array", array.rows, array.columns);
    found.is_turned = array.by_column && may_turn;
    found.width = found.is_turned ? array.rows : array.columns;
    found.rows = found.is_turned ? array.columns : array.rows;
    source.reckon(width() * (sizeof(Cell) + sizeof(std::string) + array.size));
    fetch(is_held_ ? found.rows : 1);
    NpyTable::read_row();
    found.sample.push_back(summarised(latest));
  }

 private:
  void fetch(std::size_t rows) {
    constexpr std::size_t piece_bytes = std::size_t{1} << 16U;
    const std::size_t count = rows * width() * array_.size;
    for (bytes_.clear(); bytes_.size() < count;) {
      const std::string_view piece = source_.take(std::min(piece_bytes, count - bytes_.size()));
      if (piece.empty()) source_.fail({"bad_npy", found.format + " is cut off"});
      if (is_held_) source_.reckon(2 * piece.size());
      bytes_ += piece;
    }
  }

  void advance() {
    latest.line = static_cast<long>(++next_);
    if (next_ < found.rows && !is_held_) fetch(1);
    if (next_ == found.rows && !source_.take(1).empty())
      source_.fail({"bad_npy", found.format + " is followed by more; save one array to a file"});
  }

  [[nodiscard]] std::uint64_t element(std::size_t column) const {
    const std::size_t at = is_held_ ? column * found.rows + next_ : column;
    return whole_from_bytes({&bytes_[at * array_.size], array_.size}, array_.big_endian);
  }

  [[nodiscard]] std::string text_of(std::uint64_t bits) const {
    const std::size_t spare = 64 - 8 * array_.size;
    if (array_.type == 'i')
      return std::to_string(static_cast<std::int64_t>(bits << spare) >> spare);
    if (array_.type != 'f') return std::to_string(bits);
    if (array_.size == 8) return fmt::format("{}", std::bit_cast<double>(bits));
    return fmt::format("{}", std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
  }

  bool read_row() override {
    if (next_ == found.rows) return false;
    texts_.resize(width());
    latest.cells.resize(width());
    for (std::size_t column = 0; column < width(); ++column) {
      const std::string& text = texts_[column] = text_of(element(column));
      latest.cells[column] = {
          .text = text, .quoted = true, .typed = true, .absent = text.ends_with("nan")};
    }
    advance();
    return true;
  }

  bool read_bits(std::span<Word> bits) override {
    if (next_ == found.rows) return false;
    const std::uint64_t one = array_.type != 'f' ? 1
                              : array_.size == 8 ? std::bit_cast<std::uint64_t>(1.0)
                                                 : std::bit_cast<std::uint32_t>(1.0F);
    for (std::size_t column = 0; column < width(); ++column) {
      const std::uint64_t value = element(column);
      if (value != 0 && value != one) return false;
      bits[column / word_bits] |= Word{value == one} << column % word_bits;
    }
    advance();
    return true;
  }

  Source& source_;
  NpyArray array_;
  /// `bytes_` has the next row, or all of an array that is stored by column and read by row.
  bool is_held_;
  std::string bytes_;
  std::size_t next_ = 0;
  std::vector<std::string> texts_;
};

}  // namespace

std::unique_ptr<Table> open_npy(Source& source, const TableLayout& layout, bool may_turn) {
  if (!source.is_npy()) return nullptr;
  if (layout.header == true || layout.ids == true || layout.skip.value_or(0) != 0) {
    source.fail({"not_text", "a .npy array has no header, ids or lines to skip"});
  }
  source.stream();
  source.unit = "row";
  return std::make_unique<NpyTable>(source, read_npy_header(source), may_turn);
}

}  // namespace overfit::reading
