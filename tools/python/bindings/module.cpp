#include "python/bindings/module.hpp"

#include "overfit/core/run_control.hpp"
#include "overfit/exact/quantity.hpp"

namespace overfit::python {
namespace {

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature.
void translate_error(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const Error& error) {
    // Outside a job, the only flag is the `force` of a save().
    set_error(error, [](const Setting& one) {
      return as_keyword({.name = one.field}, one.field == "force" ? "yes" : one.value);
    });
  }
}

}  // namespace
}  // namespace overfit::python

PYBIND11_MODULE(_core, core) {
  using namespace overfit;
  pybind11::register_local_exception_translator(python::translate_error);
  core.def("version", version);
  core.def("parse_rational", parse_rational);
  core.def("from_digits", [](const std::string& digits) { return Integer(digits, 10); });
  core.def("to_digits", [](const Integer& number) { return number.get_str(); });
  core.def("to_decimal",
           [](const Rational& number, int digits) { return to_decimal(number, digits); });
  core.def("is_wide", [](const Rational& lower, const Rational& upper) {
    return Quantity(Enclosure::between(lower, upper)).is_wide();
  });
  python::bind_tables(core);
  python::bind_values(core);
  python::bind_workbench(core);
  python::bind_jobs(core);
}
