// The library's numbers and figures as Python sees them.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <string>
#include <string_view>
#include <vector>

#include "overfit/exact/numbers.hpp"
#include "overfit/exact/quantity.hpp"
#include "overfit/io/write.hpp"

namespace overfit::python {

namespace py = pybind11;

/// Names from a file need not be UTF-8.
[[nodiscard]] py::str as_text(std::string_view bytes);
[[nodiscard]] py::list as_texts(const std::vector<std::string>& lines);

// Integers cross in hexadecimal: Python refuses over 4,300 decimal digits.
[[nodiscard]] Integer as_integer(py::handle number);
[[nodiscard]] py::int_ as_int(const Integer& number);

[[nodiscard]] py::object as_fraction(const Rational& number);
[[nodiscard]] py::object as_enclosure(const Enclosure& number);

[[nodiscard]] py::object as_python_figure(const Figure& figure);
[[nodiscard]] Figure as_figure(py::handle figure);

}  // namespace overfit::python

namespace pybind11::detail {

template <>
struct type_caster<overfit::Integer> {
  PYBIND11_TYPE_CASTER(overfit::Integer, const_name("int"));

  bool load(handle source, bool /*convert*/) {
    if (!isinstance<int_>(source)) return false;
    value = overfit::python::as_integer(source);
    return true;
  }
  static handle cast(const overfit::Integer& number, return_value_policy, handle) {
    return overfit::python::as_int(number).release();
  }
};

template <>
struct type_caster<overfit::Rational> {
  PYBIND11_TYPE_CASTER(overfit::Rational, const_name("Fraction"));

  bool load(handle source, bool /*convert*/) {
    if (!hasattr(source, "denominator")) return false;
    value = overfit::ratio(overfit::python::as_integer(source.attr("numerator")),
                           overfit::python::as_integer(source.attr("denominator")));
    return true;
  }
  static handle cast(const overfit::Rational& number, return_value_policy, handle) {
    return overfit::python::as_fraction(number).release();
  }
};

template <>
struct type_caster<overfit::Figure> {
  PYBIND11_TYPE_CASTER(overfit::Figure, const_name("Figure"));

  bool load(handle source, bool /*convert*/) {
    value = overfit::python::as_figure(source);
    return true;
  }
  static handle cast(const overfit::Figure& figure, return_value_policy, handle) {
    return overfit::python::as_python_figure(figure).release();
  }
};

}  // namespace pybind11::detail
