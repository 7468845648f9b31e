// Families from data and from models, and their structure.
#include "cli/amounts.hpp"
#include "overfit/analysis/eps_grid.hpp"
#include "overfit/io/write_capacity.hpp"
#include "overfit/io/write_classifiers.hpp"
#include "overfit/io/write_closed_form.hpp"
#include "overfit/io/write_graph.hpp"
#include "overfit/io/write_neighbours.hpp"
#include "python/bindings/job.hpp"

namespace overfit::python {
namespace {

/// A family's matrix, and the classifiers behind its columns as CSV.
using Built = std::pair<ErrorMatrix, Written>;

template <typename Family>
Built built(const Family& family) {
  return {family.matrix(),
          {[family](std::ostream& out, Format) { write_classifiers(out, family); }}};
}

Built build_family(const std::string& kind, const DataSet& data, const std::string& positive,
                   Job& job) {
  const FamilyOptions options = job.family();
  if (kind == "threshold") return built(threshold_family(data, positive, options));
  if (kind == "stump") return built(stump_family(data, positive, options));
  if (kind == "conjunction") {
    return built(conjunction_family(data, positive, job.integer("--rank"), options));
  }
  return built(linear_family(data, positive, {!job.has("--no-intercept"), options}));
}

Written vote_among_neighbours(const DataSet& data, Job& job) {
  NeighbourOptions options{.train = job.optional_integer("--train"), .run = job.run()};
  job.read("--k", options.neighbours);
  job.read("--vote-ties", options.vote_ties, vote_ties_named);
  job.read("--max-work", options.max_work_seconds, cli::parse_seconds);
  return written(nearest_neighbours(data, options), write_neighbours);
}

Written graph_of(const ErrorMatrix& matrix, Job& job) {
  return written<FamilyGraph>(family_graph(matrix, {.run = job.run()}), write_graph);
}

Written hasse_of(const ErrorMatrix& matrix, Job& job) {
  HasseOptions options{.run = job.run()};
  job.read("--max-edges", options.max_edges, 0L);
  return written<HasseDiagram>(hasse_diagram(matrix, options), write_graph);
}

Written capacity_of(const ErrorMatrix& matrix, Job& job) {
  CapacityOptions options{.run = job.run()};
  job.read("--max-work", options.max_work_seconds, [](const std::string& text) {
    return text == "0" || text == "0s" ? 0 : cli::parse_seconds(text);
  });
  job.read("--max-size", options.max_size);
  return written(measure_capacity(matrix, options), write_capacity);
}

using ModelParameters = std::map<std::string, long>;

ErrorMatrix model_matrix(const std::string& name, const ModelParameters& parameters, Job& job) {
  ModelMatrixOptions options{.run = job.run()};
  job.read("--max-classifiers", options.max_classifiers, 1L);
  return Model(name, Objects{job.integer("--objects")}, parameters).matrix(options);
}

Written model_closed_form(const std::string& name, const ModelParameters& parameters, Job& job) {
  const Model model(name, Objects{job.integer("--objects")}, parameters);
  const Split split = job.split(model.objects());
  if (job.has("--only") && job.text("--only") != "overfitting") {
    throw InputError("--only: the one part of a closed form to keep is 'overfitting'");
  }
  ClosedFormOptions options{.uniform = !job.has("--only"), .run = job.run()};
  job.read("--max-work", options.max_work_seconds, cli::parse_seconds);
  Rule rule = Rule::pessimistic();
  job.read("--rule", rule, Rule::named);
  const std::vector<Rational> eps = job.has("--eps") ? job.eps(split) : default_eps(split);
  return {[model, result = model.closed_form(split, rule, eps, options)](
              std::ostream& out, Format format) { write_closed_form(out, model, result, format); }};
}

py::list listed_model_kinds() {
  py::list kinds;
  for (const ModelKind& kind : model_kinds()) {
    py::dict parameters;
    for (const ModelParameter& one : kind.parameters) parameters[as_text(one.name)] = one.meaning;
    kinds.append(py::make_tuple(kind.name, kind.summary, parameters, kind.example));
  }
  return kinds;
}

}  // namespace

void bind_families(py::module_& core) {
  core.def("family", build_family, WithoutGil());
  core.def("neighbours", vote_among_neighbours, WithoutGil());
  core.def("graph", graph_of, WithoutGil());
  core.def("hasse", hasse_of, WithoutGil());
  core.def("capacity", capacity_of, WithoutGil());
  core.def("model_matrix", model_matrix, WithoutGil());
  core.def("closed_form", model_closed_form, WithoutGil());
  core.def("model_kinds", listed_model_kinds);
}

}  // namespace overfit::python
