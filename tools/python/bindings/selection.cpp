// Structural risk minimisation, and the Gaussian prior.
#include "overfit/io/write_regularisation.hpp"
#include "overfit/io/write_selection.hpp"
#include "python/bindings/job.hpp"

namespace overfit::python {
namespace {

SelectionOptions selection_options_of(Job& job) {
  SelectionOptions options{.train = job.optional_integer("--train"),
                           .counting = job.counting(),
                           .confidence = job.confidence()};
  job.needs_sampling(options.counting);
  job.read("--eta", options.eta, parse_rational);
  job.read("--penalty", options.penalty, srm_penalty_named);
  return options;
}

/// A selection outlives its job.
Selection select_among(const std::vector<Level>& levels, const SelectionOptions& options) {
  Selection selection = select_level(levels, options);
  selection.options.counting.run = {};
  return selection;
}

Selection select_from_data(const DataSet& data, const std::string& positive, Job& job) {
  const SelectionOptions options = selection_options_of(job);
  const long levels = job.integer("--levels");
  if (job.text("--family") == "conjunction") {
    job.needs({"--no-intercept"}, false, "--family linear");
    return select_among(conjunction_levels(data, positive, levels, job.family()), options);
  }
  const LinearOptions linear{!job.has("--no-intercept"), job.family()};
  return select_among(linear_levels(data, positive, levels, linear), options);
}

Selection select_from_matrices(const std::vector<std::pair<std::string, ErrorMatrix>>& named,
                               Job& job) {
  job.needs({"--levels", "--no-intercept", "--max-classifiers"}, false, "data, and not --matrices");
  std::vector<Level> levels;
  levels.reserve(named.size());
  for (const auto& [name, matrix] : named) levels.push_back({name, matrix});
  return select_among(levels, selection_options_of(job));
}

Written compare_gaussians(const DataSet& data, const std::string& positive, Job& job) {
  RegularisationOptions options{.counting = job.counting(), .confidence = job.confidence()};
  job.needs_sampling(options.counting);
  job.read("--eta", options.occam.eta, parse_rational);
  const std::vector<Rational> sigmas = job.rationals("--sigma");
  WeightGridOptions grid{.intercept = !job.has("--no-intercept"),
                         .max_work_seconds = options.counting.max_work_seconds,
                         .run = options.counting.run};
  job.read("--radius", grid.radius);
  const ErrorMatrix matrix = linear_family(data, positive, {grid.intercept, job.family()}).matrix();
  return written(compare_sigmas(weight_grid(matrix, data, positive, grid), sigmas, options),
                 write_regularisation);
}

}  // namespace

void bind_selection(py::module_& core) {
  py::class_<Selection>(core, "Selection").def("written", [](const Selection& selection) {
    return written(selection, write_selection);
  });
  core.def("select_from_data", select_from_data, WithoutGil());
  core.def("select_from_matrices", select_from_matrices, WithoutGil());
  core.def("gaussian", compare_gaussians, WithoutGil());
}

}  // namespace overfit::python
