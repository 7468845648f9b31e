#include "overfit/io/report.hpp"

#include "core/atomic_file.hpp"
#include "io/report/save.hpp"
#include "overfit/analysis/select.hpp"
#include "python/bindings/job.hpp"

namespace overfit::python {
namespace {

Report report_on(const Analysis& analysis, const std::string& title, Job& job) {
  return make_report(analysis,
                     {.title = title, .run = job.run(), .input_notes = job.words("--input-notes")});
}

std::vector<Figure> figures_of_tail(Split split, long errors, Job& job) {
  TailFigureOptions options{.marked_from = job.optional_integer("--marked-from"),
                            .marked_to = job.optional_integer("--marked-to"),
                            .run = job.run()};
  job.read("--coverage", options.coverage, parse_rational);
  return tail_figures(split, errors, options);
}

void prepare_figure_folder(const std::string& folder) {
  report::make_figure_folder(folder);
  check_replaceable((std::filesystem::path(folder) / "figure.svg").string());
}

}  // namespace

void bind_report(py::module_& core) {
  py::class_<Figure>(core, "Figure")
      .def_readonly("name", &Figure::name)
      .def_readonly("caption", &Figure::caption)
      .def_readonly("svg", &Figure::svg)
      .def_readonly("csv", &Figure::csv)
      .def("save",
           [](const Figure& figure, const std::string& folder) { save_figures({figure}, folder); });
  py::class_<Report>(core, "Report")
      .def_readonly("html", &Report::html)
      .def("figures", [](const Report& report) { return report.figures; })
      .def("save",
           [](const Report& report, const std::string& file) { save_report(report, file); });
  core.def("check_replaceable", check_replaceable);
  core.def("prepare_figure_folder", prepare_figure_folder);
  core.def("report", report_on, WithoutGil());
  core.def("selection_figures", selection_figures, WithoutGil());
  core.def("tail_figures", figures_of_tail, WithoutGil());
}

}  // namespace overfit::python
