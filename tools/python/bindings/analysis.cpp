#include <fmt/core.h>

#include <sstream>

#include "cli/analysis_job.hpp"
#include "counting/sample/intervals.hpp"
#include "io/result/result_start.hpp"
#include "overfit/counting/learner.hpp"
#include "overfit/io/read_prior.hpp"
#include "overfit/io/saved_result.hpp"
#include "overfit/io/write_analysis.hpp"
#include "python/bindings/job.hpp"

namespace overfit::python {
namespace {

AnalysisOptions analysis_options_of(Job& job, Split split) {
  AnalysisOptions options = cli::chosen_analysis(job, job.counting());
  options.eps = job.eps(split);
  return options;
}

/// Masses from memory are the text of --masses.
Prior stated_prior(const ErrorMatrix& matrix, Job& job) {
  const std::string& name = job.text("--prior");
  std::istringstream masses(job.has("--masses") ? job.text("--masses") : "");
  const PriorFile file =
      job.has("--masses") ? read_prior(masses, name, matrix) : read_prior(name, matrix);
  job.notes.insert(job.notes.end(), file.notes.begin(), file.notes.end());
  return file.prior;
}

/// An analysis outlives its job.
Analysis without_run(Analysis analysis) {
  analysis.options.counting.run = {};
  analysis.options.bound_options.run = {};
  return analysis;
}

Analysis analyze_input(const cli::MatrixInput& input, Job& job) {
  return without_run(
      cli::analyze_as_asked(input, cli::chosen_analysis(job, job.counting()), job,
                            [&](const ErrorMatrix& matrix) { return stated_prior(matrix, job); }));
}

Analysis analyze_matrix(const ErrorMatrix& matrix, Job& job) {
  return analyze_input({matrix}, job);
}

Analysis analyze_laws(const Laws& laws, Job& job) {
  return analyze_input({laws.law.matrix(), laws}, job);
}

Laws laws_of(const Analysis& analysis) {
  cli::check_has_laws(analysis.options);
  return {analysis.law.value(), analysis.uniform_law};
}

/// Holds the GIL, as each call would have to take it anyway.
Laws learn_in_python(const py::function& learn, long objects, std::vector<std::string> ids,
                     Job& job) {
  const Split split = job.split(objects);
  job.needs({"--seed", "--confidence"}, job.has("--samples"), "--samples");
  // A slip in an option should not come to light after the last call.
  const CountOptions counting = analysis_options_of(job, split).counting;
  check_confidence(job.confidence());
  LearnerOptions options{
      .name = job.text("--name"), .object_ids = std::move(ids), .run = counting.run};
  if (job.has("--samples")) options.sampling = counting.sampling;
  job.read("--max-calls", options.max_calls);
  const auto learner = [&](const std::vector<long>& training) {
    const auto flags = learn(training).cast<std::string>();
    return std::vector<bool>(flags.begin(), flags.end());
  };
  return {count_learner(learner, split, options)};
}

Analysis analyze_learned(Laws laws, Job& job) {
  const AnalysisOptions options = analysis_options_of(job, laws.law.split());
  std::vector<std::string> left_out;
  try {
    if (options.scope == Scope::everything) {
      laws.uniform_law = count_outcomes(laws.law.matrix(), laws.law.split(), Rule::discrepancy(),
                                        options.counting);
    }
  } catch (const LimitError& limit) {
    left_out.push_back(fmt::format("the uniform functional is left out: {}", limit.what()));
  }
  Analysis analysis = analyze(laws, options);
  analysis.notes.insert(analysis.notes.end(), left_out.begin(), left_out.end());
  return without_run(std::move(analysis));
}

}  // namespace

void bind_analysis(py::module_& core) {
  py::class_<Laws>(core, "Laws")
      .def(
          "save", [](const Laws& laws, const std::string& path) { save_result(laws, path); },
          WithoutGil());
  py::class_<Analysis>(core, "Analysis")
      .def("matrix", [](const Analysis& analysis) { return analysis.matrix; })
      .def("laws", laws_of)
      .def("written", [](const Analysis& analysis) { return written(analysis, write_analysis); });

  core.def("analyze_matrix", analyze_matrix, WithoutGil());
  core.def("analyze_laws", analyze_laws, WithoutGil());
  core.def("learn", learn_in_python);
  core.def("analyze_learned", analyze_learned, WithoutGil());
  core.def("starts_like_result", starts_like_result);
  core.def("read_result", py::overload_cast<const std::string&>(read_result), WithoutGil());
}

}  // namespace overfit::python
