#include "cli/analysis_request.hpp"

#include <fmt/core.h>

#include <utility>

#include "cli/counting_options.hpp"
#include "cli/matrix_input.hpp"
#include "exact/quote.hpp"
#include "overfit/analysis/eps_grid.hpp"
#include "overfit/core/best_columns.hpp"

namespace overfit::cli {
namespace {

Scope scope_named(const std::string& name) {
  if (name == "overfitting") return Scope::overfitting;
  if (name == "bounds") return Scope::bounds;
  throw InputError(fmt::format("{} is not one of overfitting, bounds", quote(name)));
}

ErrorMatrix chosen_columns(const Arguments& arguments, Console& console) {
  const std::optional<long> best = arguments.optional_integer("--best");
  if (best && *best < 1) throw InputError(fmt::format("--best: {} is less than 1", *best));
  ErrorMatrix matrix = chosen_matrix(arguments, console);
  if (!best || std::cmp_greater_equal(*best, matrix.classifiers())) return matrix;
  console.note(
      fmt::format("kept the best {} of {} columns; the results are those of this smaller family",
                  *best, matrix.classifiers()));
  return best_columns(matrix, *best);
}

}  // namespace

Options analysis_options() {
  return Options{
             {"--train", "N", "Objects in training, l (default: half of them, rounded down)"},
             {"--eps", "LIST",
              "The event is delta >= eps. 'all' is every attainable value in [0, 1] (default: at "
              "most 201 of those)"},
             {"--rule", "NAME",
              "Ties in training errors: pessimistic (default), optimistic, first or random"},
             {"--only", "PART",
              "overfitting: skip the uniform functional, a second count; bounds: count nothing"},
             {"--best", "N", "Keep only the N columns with the fewest errors. This changes R"},
             {"--deep-tail", "",
              "With --engine sample and --eps: estimate probabilities however small"},
         } +
         counting_options() + matrix_options();
}

Analysis requested_analysis(const Arguments& arguments, Console& console) {
  AnalysisOptions options{.train = arguments.optional_integer("--train"),
                          .counting = chosen_counting(arguments, console),
                          .confidence = chosen_confidence(arguments),
                          .deep_tail = arguments.has("--deep-tail")};
  for (const std::string name : {"--samples", "--seed", "--confidence"}) {
    if (arguments.has(name) && options.counting.engine != Engine::sample) {
      throw InputError(name + " needs --engine sample");
    }
  }
  const bool all_eps = arguments.has("--eps") && arguments.text("--eps") == "all";
  if (arguments.has("--eps") && !all_eps) options.eps = arguments.rationals("--eps");
  if (arguments.has("--rule")) options.rule = arguments.parsed("--rule", Rule::named);
  if (arguments.has("--only")) options.scope = arguments.parsed("--only", scope_named);

  const ErrorMatrix matrix = chosen_columns(arguments, console);
  if (all_eps) {
    options.eps = attainable_eps(
        {Objects{matrix.objects()}, Train{options.train.value_or(matrix.objects() / 2)}});
  }
  Analysis analysis = analyze(matrix, options);
  for (const std::string& note : analysis.notes) console.note(note);
  return analysis;
}

}  // namespace overfit::cli
