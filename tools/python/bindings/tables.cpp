// Frames, from the columns that overfit/_tables.py has made plain.
#include <cstdint>
#include <cstring>
#include <utility>

#include "overfit/io/read.hpp"
#include "python/bindings/module.hpp"

namespace overfit::python {
namespace {

Frame::Value frame_value(py::handle cell) {
  if (cell.is_none()) return {};
  if (py::isinstance<py::bool_>(cell)) return cell.cast<bool>();
  if (py::isinstance<py::float_>(cell)) return cell.cast<double>();
  if (py::isinstance<py::bytes>(cell)) return cell.cast<std::string>();
  const bool whole = py::isinstance<py::int_>(cell);
  int overflow = 0;
  const std::int64_t small = whole ? PyLong_AsLongLongAndOverflow(cell.ptr(), &overflow) : 0;
  return whole && overflow == 0 ? Frame::Value(small) : Frame::Value(cell.cast<Rational>());
}

template <typename Item>
void add_array_columns(Frame& frame, const py::buffer_info& array) {
  for (py::ssize_t column = 0; column < array.shape[1]; ++column) {
    const char* cell = static_cast<const char*>(array.ptr) + column * array.strides[1];
    std::vector<Item> items(array.shape[0]);
    for (std::size_t row = 0; row < items.size(); ++row, cell += array.strides[0]) {
      Item item{};
      std::memcpy(&item, cell, sizeof item);
      items[row] = item;
    }
    frame.columns.push_back({{}, std::move(items)});
  }
}

/// A list is one column. An array has two axes and one of the types of `Frame::Column`.
void add_columns(Frame& frame, py::handle part) {
  if (py::isinstance<py::list>(part)) {
    std::vector<Frame::Value> values;
    for (const py::handle cell : part) values.push_back(frame_value(cell));
    frame.columns.push_back({{}, std::move(values)});
    return;
  }
  const py::buffer_info array = py::reinterpret_borrow<py::buffer>(part).request();
  switch (array.format.back()) {
    case '?':
      return add_array_columns<bool>(frame, array);
    case 'B':
      return add_array_columns<std::uint8_t>(frame, array);
    case 'f':
      return add_array_columns<float>(frame, array);
    case 'd':
      return add_array_columns<double>(frame, array);
    default:
      return add_array_columns<std::int64_t>(frame, array);
  }
}

Frame frame_of(std::string title, const py::list& parts, std::vector<std::string> names,
               std::vector<std::string> index, std::string index_name) {
  Frame frame{{}, std::move(index), std::move(index_name), std::move(title)};
  for (const py::handle part : parts) add_columns(frame, part);
  for (std::size_t at = 0; at < names.size(); ++at)
    frame.columns.at(at).name = std::move(names[at]);
  return frame;
}

}  // namespace

void bind_tables(py::module_& core) { py::class_<Frame>(core, "Frame").def(py::init(&frame_of)); }

}  // namespace overfit::python
