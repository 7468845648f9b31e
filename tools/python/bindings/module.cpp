// overfit._core, which is private. Its types are in overfit/_core.pyi.
#include "exact/quote.hpp"
#include "exact/thread_caches.hpp"
#include "overfit/core/version.hpp"
#include "python/bindings/job.hpp"

namespace overfit::python {
namespace {

void raise_as(const char* type, const Error& error) {
  PyErr_SetObject(py::module_::import("overfit._errors").attr(type).ptr(),
                  as_text(error.what()).ptr());
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature.
void translate_error(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const Interrupted&) {
    PyErr_SetNone(PyExc_KeyboardInterrupt);
  } catch (const LimitError& error) {
    raise_as("LimitError", error);
  } catch (const Error& error) {
    raise_as("InputError", error);
  }
}

void bind_basics(py::module_& core) {
  py::register_local_exception_translator(translate_error);
  py::class_<Job>(core, "Job")
      .def(py::init())
      .def("set", [](Job& job, const std::string& name,
                     const std::vector<std::string>& words) { job.set(name, words); })
      .def("stop", &Job::stop)
      .def("progress",
           [](Job& job) {
             const Progress now = job.progress();
             return py::make_tuple(as_text(now.stage), now.done);
           })
      .def("close", [](Job& job) { return as_texts(job.close()); });
  py::class_<Written>(core, "Written")
      .def("write", [](const Written& result, const std::string& format) {
        return text_of([&](std::ostream& out) { result.write(out, format_named(format)); });
      });

  core.def("version", version);
  core.def("release_thread_caches", release_thread_caches);
  core.def("quote", [](const std::string& text) { return as_text(quote(text)); });
  core.def("parse_integer", cli::parse_integer);
  core.def("parse_rational", parse_rational);
  core.def("from_digits", [](const std::string& digits) { return Integer(digits, 10); });
  core.def("to_digits", [](const Integer& number) { return number.get_str(); });
  core.def("to_decimal",
           [](const Rational& number, int digits) { return to_decimal(number, digits); });
}

}  // namespace
}  // namespace overfit::python

PYBIND11_MODULE(_core, core) {
  using namespace overfit::python;
  bind_basics(core);
  bind_inputs(core);
  bind_analysis(core);
  bind_families(core);
  bind_formulas(core);
  bind_selection(core);
  bind_verify(core);
  bind_report(core);
}
