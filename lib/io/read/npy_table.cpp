// NumPy's .npy format, versions 1 to 3 (numpy.lib.format), for arrays of booleans and numbers.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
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

[[noreturn]] void fail_npy(const Source& source, std::string_view part, std::string_view text,
                           std::string_view flaw) {
  source.fail({"bad_npy",
               "the .npy {part} {text} {flaw}",
               {{"part", part}, {"text", text}, {"flaw", flaw}}});
}

/// The header is a Python dictionary. Returns it from the value of a key on.
std::string_view npy_entry(const Source& source, std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) {
    fail_npy(source, "header", quote(header), fmt::format("has no {}", key));
  }
  return trimmed(header.substr(colon + 1));
}

/// A vector is one column. A float stands for the shortest decimal that rounds to it.
class NpyTable : public Table {
 public:
  NpyTable(Source& source, bool may_turn);

 private:
  bool read_row() override;
  bool read_bits(std::span<Word> bits) override;
  void describe() const override;

  void read_type(std::string_view header);
  void read_shape(std::string_view header);
  [[nodiscard]] std::string description() const {
    return fmt::format("a {} x {} .npy array", rows_, columns_);
  }
  /// Makes `bytes_` hold the next row. False at the end.
  bool fetch_row();
  void fetch(std::size_t elements);
  [[nodiscard]] std::uint64_t element(std::size_t column) const;
  [[nodiscard]] std::string text_of(std::uint64_t element) const;

  Source& source_;
  std::size_t rows_ = 0;
  std::size_t columns_ = 1;
  bool big_endian_ = false;
  char type_ = 0;
  std::size_t size_ = 0;
  /// One row, or all of an array that is stored by column and read by row.
  std::string bytes_;
  bool is_held_ = false;
  std::size_t fetched_rows_ = 0;
  std::size_t next_ = 0;
  std::vector<std::string> texts_;
};

NpyTable::NpyTable(Source& source, bool may_turn)
    : Table(source, {.header = false, .ids = false}), source_(source) {
  source.stream();
  source.unit = "row";
  const auto take_all = [&](std::size_t count) {
    const std::string_view bytes = source.take(count);
    if (bytes.size() < count) source.fail({"bad_npy", "the .npy header is cut off"});
    return bytes;
  };
  const int version = static_cast<unsigned char>(take_all(8)[6]);
  if (version < 1 || version > 3)
    fail_npy(source, "version", std::to_string(version), "is unknown");
  const std::string_view header = take_all(whole_from_bytes(take_all(version == 1 ? 2 : 4), false));
  read_type(header);
  read_shape(header);
  const std::string_view order = npy_entry(source, header, "fortran_order");
  const bool by_column = order.starts_with("True");
  if (!by_column && !order.starts_with("False")) {
    fail_npy(source, "order", quote(order), "is not True or False");
  }
  if (rows_ * columns_ > ErrorMatrix::max_cells)
    source.fail_limit(ErrorMatrix::max_cells, "cells, with " + description());
  found.is_turned = by_column && may_turn;
  found.width = found.is_turned ? rows_ : columns_;
  found.rows = found.is_turned ? columns_ : rows_;
  is_held_ = by_column && !may_turn;
  if (is_held_) fetch(rows_ * columns_);
  source.reckon(width() * (sizeof(Cell) + sizeof(std::string) + size_));
  NpyTable::read_row();
  found.sample.push_back(summarised(latest));
}

void NpyTable::read_type(std::string_view header) {
  std::string_view type = npy_entry(source_, header, "descr");
  type = type.substr(0, type.find_first_of(",}"));
  if (type.size() == 5) {
    big_endian_ = type[1] == '>';
    type_ = type[2];
    size_ = type[3] - '0';
  }
  const bool whole = (type_ == 'i' || type_ == 'u') && size_ <= 8 && std::has_single_bit(size_);
  const bool known =
      whole || (type_ == 'b' && size_ == 1) || (type_ == 'f' && (size_ == 4 || size_ == 8));
  if (!known || (size_ > 1 && type[1] != '<' && type[1] != '>')) {
    fail_npy(source_, "type", printable(type.substr(0, 40)),
             "is not bool, an integer, float32 or float64");
  }
}

void NpyTable::read_shape(std::string_view header) {
  std::string_view shape = npy_entry(source_, header, "shape");
  shape = shape.substr(0, shape.find(')') + 1);
  std::vector<std::size_t> axes;
  bool sound = shape.starts_with('(');
  for (auto rest = shape.substr(sound ? 1 : 0); sound && rest.size() > 1;) {
    const std::size_t end = rest.find_first_of(",)");
    const std::string_view axis = trimmed(rest.substr(0, end));
    rest.remove_prefix(end + 1);
    std::size_t length = ErrorMatrix::max_objects + 1;  // Stays so if the digits overflow.
    std::from_chars(axis.data(), axis.data() + axis.size(), length);
    sound = is_digits(axis) && length > 0;
    axes.push_back(length);
  }
  if (!sound || axes.empty() || axes.size() > 2) {
    fail_npy(source_, "shape", quote(shape), "is not that of a table with cells");
  }
  if (std::ranges::max(axes) > ErrorMatrix::max_objects) {
    source_.fail_limit(ErrorMatrix::max_objects, "rows or columns, in the shape " + quote(shape));
  }
  rows_ = axes[0];
  if (axes.size() == 2) columns_ = axes[1];
}

void NpyTable::fetch(std::size_t elements) {
  constexpr std::size_t piece_bytes = std::size_t{1} << 16U;
  for (bytes_.clear(); bytes_.size() < elements * size_;) {
    const std::string_view piece =
        source_.take(std::min(piece_bytes, elements * size_ - bytes_.size()));
    if (piece.empty()) source_.fail({"bad_npy", description() + " is cut off"});
    if (is_held_) source_.reckon(2 * piece.size());
    bytes_ += piece;
  }
}

bool NpyTable::fetch_row() {
  if (next_ == found.rows) return false;
  if (!is_held_ && fetched_rows_ == next_) fetch(width());
  fetched_rows_ = next_ + 1;
  return true;
}

std::uint64_t NpyTable::element(std::size_t column) const {
  const std::size_t at = is_held_ ? column * rows_ + next_ : column;
  return whole_from_bytes({&bytes_[at * size_], size_}, big_endian_);
}

std::string NpyTable::text_of(std::uint64_t element) const {
  if (type_ == 'f' && size_ == 8) return fmt::format("{}", std::bit_cast<double>(element));
  if (type_ == 'f')
    return fmt::format("{}", std::bit_cast<float>(static_cast<std::uint32_t>(element)));
  if (type_ != 'i') return std::to_string(element);
  const std::size_t spare = 64 - 8 * size_;
  return std::to_string(static_cast<std::int64_t>(element << spare) >> spare);
}

bool NpyTable::read_row() {
  if (!fetch_row()) {
    if (source_.take(1).empty()) return false;
    source_.fail(
        {"bad_npy", description() + " is followed by more bytes; save one array to a file"});
  }
  texts_.resize(width());
  latest.cells.resize(width());
  for (std::size_t column = 0; column < width(); ++column) {
    const std::string& text = texts_[column] = text_of(element(column));
    latest.cells[column] = {
        .text = text, .quoted = true, .typed = true, .absent = text.ends_with("nan")};
  }
  latest.line = static_cast<long>(++next_);
  return true;
}

bool NpyTable::read_bits(std::span<Word> bits) {
  if (!fetch_row()) return false;
  const std::uint64_t one = type_ != 'f' ? 1
                            : size_ == 8 ? std::bit_cast<std::uint64_t>(1.0)
                                         : std::bit_cast<std::uint32_t>(1.0F);
  for (std::size_t column = 0; column < width(); ++column) {
    const std::uint64_t value = element(column);
    if (value != 0 && value != one) return false;
    bits[column / word_bits] |= Word{value == one} << column % word_bits;
  }
  latest.line = static_cast<long>(++next_);
  return true;
}

void NpyTable::describe() const { source_.phrases.push_back(description()); }

}  // namespace

std::unique_ptr<Table> open_npy(Source& source, const TableLayout& layout, bool may_turn) {
  if (!source.is_npy()) return nullptr;
  if (layout.header == true || layout.ids == true || layout.skip.value_or(0) != 0) {
    source.fail({"not_text", "a .npy array has no header, ids or lines to skip"});
  }
  return std::make_unique<NpyTable>(source, may_turn);
}

}  // namespace overfit::reading
