#include "io/read/npy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <vector>

#include "exact/quote.hpp"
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

}  // namespace

NpyArray::NpyArray(Source& source, const TableLayout& layout) : source_(source) {
  if (layout.header == true || layout.ids == true || layout.skip.value_or(0) != 0) {
    source.fail({"not_text", "a .npy array has no header, ids or lines to skip"});
  }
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
  by_column_ = order.starts_with("True");
  if (!by_column_ && !order.starts_with("False")) {
    fail_npy(source, "order", quote(order), "is not True or False");
  }
  source.phrases.push_back(description());
}

void NpyArray::read_type(std::string_view header) {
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

void NpyArray::read_shape(std::string_view header) {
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

std::string NpyArray::description() const {
  return fmt::format("a {} x {} .npy array", rows_, columns_);
}

void NpyArray::advance() {
  if (ahead_.empty()) ahead_ = source_.take(std::size_t{1} << 15U);
  if (ahead_.size() < size_) source_.fail({"bad_npy", description() + " is cut off"});
  element_ = whole_from_bytes({ahead_.data(), size_}, big_endian_);
  ahead_.remove_prefix(size_);
}

double NpyArray::as_float() const {
  return size_ == 8 ? std::bit_cast<double>(element_)
                    : std::bit_cast<float>(static_cast<std::uint32_t>(element_));
}

CellKind NpyArray::kind() const {
  if (type_ != 'f') return element_ > 1 ? CellKind::number : static_cast<CellKind>(element_);
  const double value = as_float();
  if (value == 0 || value == 1) return value == 0 ? CellKind::zero : CellKind::one;
  if (std::isnan(value)) return CellKind::missing;
  return value > 0 && value < 1 ? CellKind::fraction : CellKind::number;
}

std::string NpyArray::text() const {
  if (type_ == 'f') {
    return size_ == 8 ? fmt::format("{}", as_float())
                      : fmt::format("{}", static_cast<float>(as_float()));
  }
  return type_ == 'i' ? std::to_string(as_whole()) : std::to_string(element_);
}

std::int64_t NpyArray::as_whole() const {
  const std::size_t spare = type_ == 'i' ? 64 - 8 * size_ : 0;
  return static_cast<std::int64_t>(element_ << spare) >> spare;
}

template <typename Get>
Frame NpyArray::frame_of(Get get) {
  using Items = std::vector<decltype(get())>;
  Frame frame;
  for (std::size_t at = 0; at < rows_ * columns_; ++at) {
    advance();
    const std::size_t column = by_column_ ? at / rows_ : at % columns_;
    const bool is_new = column == frame.columns.size();
    source_.reckon(2 * sizeof(get()) + (is_new ? 3 * sizeof(Frame::Column) : 0));
    if (is_new) frame.columns.push_back({{}, Items()});
    std::get<Items>(frame.columns[column].values).push_back(get());
  }
  finish();
  return frame;
}

Frame NpyArray::frame() {
  if (type_ == 'f') source_.phrases.emplace_back("each float read as its shortest decimal");
  if (type_ == 'f' && size_ == 4) return frame_of([&] { return static_cast<float>(as_float()); });
  if (type_ == 'f') return frame_of([&] { return as_float(); });
  if (type_ == 'u' && size_ == 8) return frame_of([&] { return text(); });
  return frame_of([&] { return as_whole(); });
}

void NpyArray::finish() {
  if (!ahead_.empty() || !source_.take(1).empty()) {
    source_.fail(
        {"bad_npy", description() + " is followed by more bytes; save one array to a file"});
  }
}

}  // namespace overfit::reading
