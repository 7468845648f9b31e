#include "python/bindings/casters.hpp"

#include "overfit/exact/quantity.hpp"

namespace overfit::python {
namespace {

template <typename Type>
Type owned_or_raised(PyObject* made) {
  if (made == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<Type>(made);
}

py::object from_numbers_module(const char* name) {
  return py::module_::import("overfit._numbers").attr(name);
}

}  // namespace

py::str as_text(std::string_view bytes) {
  return owned_or_raised<py::str>(PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "replace"));
}

py::list as_texts(const std::vector<std::string>& lines) {
  py::list texts;
  for (const std::string& line : lines) texts.append(as_text(line));
  return texts;
}

Integer as_integer(py::handle number) {
  return Integer(std::string(owned_or_raised<py::str>(PyNumber_ToBase(number.ptr(), 16))), 0);
}

py::int_ as_int(const Integer& number) {
  return owned_or_raised<py::int_>(PyLong_FromString(number.get_str(16).c_str(), nullptr, 16));
}

py::object as_fraction(const Rational& number) {
  return from_numbers_module("reduced")(as_int(number.get_num()), as_int(number.get_den()));
}

py::object as_enclosure(const Enclosure& number) {
  return from_numbers_module("enclosure")(to_decimal(number, 24, Rounding::down),
                                          to_decimal(number, 24, Rounding::up),
                                          Quantity(number).decimal());
}

py::object as_python_figure(const Figure& figure) {
  const py::list texts = as_texts(
      {figure.name, figure.caption, figure.svg, figure.csv, figure.pgfplots, figure.table});
  return py::module_::import("overfit._figures").attr("Figure")(*texts);
}

Figure as_figure(py::handle figure) {
  const auto text = [&](const char* name) { return figure.attr(name).cast<std::string>(); };
  return {text("name"), text("caption"), text("svg"), text("csv"), text("pgfplots"), text("table")};
}

}  // namespace overfit::python
