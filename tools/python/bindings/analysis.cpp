#include <fmt/core.h>

#include "cli/amounts.hpp"
#include "counting/learner/learner.hpp"
#include "counting/sample/intervals.hpp"
#include "exact/quote.hpp"
#include "io/result/result_start.hpp"
#include "overfit/core/best_columns.hpp"
#include "overfit/counting/learner.hpp"
#include "overfit/io/saved_result.hpp"
#include "overfit/io/write_analysis.hpp"
#include "python/bindings/occam.hpp"

namespace overfit::python {
namespace {

Scope scope_called(const std::string& name) {
  if (name == "overfitting") return Scope::overfitting;
  if (name == "bounds") return Scope::bounds;
  throw InputError(fmt::format("{} is not one of overfitting, bounds", quote(name)));
}

AnalysisOptions analysis_options_of(Job& job, Split split) {
  AnalysisOptions options{.train = job.optional_integer("--train"),
                          .eps = job.eps(split),
                          .counting = job.counting(),
                          .confidence = job.confidence(),
                          .deep_tail = job.has("--deep-tail"),
                          .bounds = job.words("--bounds"),
                          .bound_options = {.terms = job.has("--shares")}};
  job.read("--only", options.scope, scope_called);
  job.read("--max-bound-work", options.bound_options.max_work_seconds, cli::parse_seconds);
  job.read("--max-bound-memory", options.bound_options.max_memory_bytes, cli::parse_bytes);
  if (options.scope == Scope::bounds && !job.has("--bounds")) options.bounds = {"all"};
  job.needs({"--shares", "--max-bound-work", "--max-bound-memory"}, !options.bounds.empty(),
            "--bounds");
  for (const std::string& name : options.bounds) {
    if (name != "all") static_cast<void>(combinatorial_bound_named(name));
  }
  return options;
}

/// An analysis outlives its job.
Analysis without_run(Analysis analysis) {
  analysis.options.counting.run = {};
  analysis.options.bound_options.run = {};
  return analysis;
}

Analysis analyze_matrix(const ErrorMatrix& matrix, Job& job) {
  const AnalysisOptions options = analysis_options_of(job, job.split(matrix.objects()));
  job.needs_sampling(options.counting);
  std::uint64_t best = matrix.classifiers();
  job.read("--best", best, 1L);
  if (best >= matrix.classifiers()) return without_run(analyze_under_prior(matrix, options, job));
  Analysis analysis = analyze_under_prior(best_columns(matrix, best), options, job);
  analysis.notes.push_back(
      fmt::format("kept the best {} of {} columns; the results are those of this smaller family",
                  best, matrix.classifiers()));
  return without_run(std::move(analysis));
}

Analysis analyze_laws(const Laws& laws, Job& job) {
  job.needs({"--rule", "--engine", "--samples", "--seed", "--best"}, false,
            "a matrix: this result is already counted");
  job.needs({"--eta", "--prior"},
            laws.law.is_exact() || laws.law.provenance().engine != learner_engine,
            "a learner's whole family, which a sample may miss");
  Analysis analysis = analyze(laws, analysis_options_of(job, laws.law.split()));
  add_guarantees(analysis, job);
  return without_run(std::move(analysis));
}

Laws laws_of(const Analysis& analysis) {
  if (!analysis.law) throw InputError("this analysis has only bounds: nothing was counted");
  return {*analysis.law, analysis.uniform_law};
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
          "save", [](const Laws& laws, const std::string& path) { write_result(path, laws); },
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
