#include "cli/analysis_request.hpp"

#include <fmt/core.h>

#include <exception>
#include <filesystem>

#include "cli/bound_options.hpp"
#include "cli/counting_options.hpp"
#include "cli/matrix_input.hpp"
#include "cli/occam_options.hpp"
#include "core/atomic_file.hpp"
#include "exact/quote.hpp"
#include "overfit/analysis/eps_grid.hpp"
#include "overfit/core/best_columns.hpp"
#include "overfit/io/saved_result.hpp"

namespace overfit::cli {
namespace {

Scope scope_named(const std::string& name) {
  if (name == "overfitting") return Scope::overfitting;
  if (name == "bounds") return Scope::bounds;
  throw InputError(fmt::format("{} is not one of overfitting, bounds", quote(name)));
}

ErrorMatrix kept_columns(const ErrorMatrix& matrix, const Arguments& arguments) {
  const std::optional<long> best = arguments.optional_integer("--best");
  if (best && *best < 1) throw InputError(fmt::format("--best: {} is less than 1", *best));
  return best ? best_columns(matrix, *best) : matrix;
}

void check_sampling_options(const Arguments& arguments, bool sampled) {
  for (const std::string name : {"--samples", "--seed", "--confidence"}) {
    if (arguments.has(name) && !sampled) throw InputError(name + " needs --engine sample");
  }
}

void check_fits_saved_result(const Arguments& arguments, const Laws& laws) {
  for (const std::string name : {"--engine", "--samples", "--seed", "--best"}) {
    if (arguments.has(name)) throw InputError(name + " does not go with a saved result");
  }
  const std::string& rule = laws.law.provenance().rule;
  // A penalised law is saved without the prior and the eta that made it.
  if (asks_for_penalised_rule(arguments)) {
    throw InputError(
        "--rule penalised needs a count; a saved result keeps the rule that it was counted with");
  }
  if (rule == "penalised" && arguments.words("--prior") == std::vector<std::string>{"q"}) {
    throw InputError("--prior q is that of pessimistic ERM, which a saved penalised result lacks");
  }
  if (arguments.has("--rule") && arguments.text("--rule") != rule) {
    throw InputError("--rule: the saved result is that of the rule " + quote(rule));
  }
  check_sampling_options(arguments, !laws.law.is_exact());
}

void check_savable(const Arguments& arguments, const AnalysisOptions& options) {
  if (options.deep_tail || options.scope == Scope::bounds) {
    throw InputError(
        "--save keeps counted laws, so it goes with neither --deep-tail nor --only bounds");
  }
  const std::string& path = arguments.text("--save");
  std::error_code ignored;
  const auto is_input = [&](const std::string& name) {
    return arguments.has(name) && std::filesystem::equivalent(path, arguments.text(name), ignored);
  };
  if (path == "-" || is_input("MATRIX") || is_input("--prior")) {
    throw InputError(fmt::format("--save: {} must be a file, and not an input", quote(path)));
  }
  check_replaceable(path);
}

void check_checkpoint(const Arguments& arguments, const AnalysisOptions& options) {
  if (options.scope == Scope::bounds) {
    throw InputError("--checkpoint keeps counts, and --only bounds makes none");
  }
  if (!arguments.has("--save")) return;
  const auto place = [&](const std::string& option) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(
        std::filesystem::absolute(arguments.text(option), ignored), ignored);
  };
  if (place("--save") == place("--checkpoint")) {
    throw InputError("--save and --checkpoint need a file each");
  }
}

Analysis requested_analysis(const Arguments& arguments, Console& console) {
  AnalysisOptions options{.train = arguments.optional_integer("--train"),
                          .counting = chosen_counting(arguments, console),
                          .confidence = chosen_confidence(arguments),
                          .deep_tail = arguments.has("--deep-tail")};
  const bool all_eps = arguments.has("--eps") && arguments.text("--eps") == "all";
  if (arguments.has("--eps") && !all_eps) options.eps = arguments.rationals("--eps");
  if (arguments.has("--rule") && !asks_for_penalised_rule(arguments)) {
    options.rule = arguments.parsed("--rule", Rule::named);
  }
  if (arguments.has("--only")) options.scope = arguments.parsed("--only", scope_named);
  options.bounds = chosen_bounds(arguments, options.scope == Scope::bounds);
  options.bound_options = chosen_bound_options(arguments);

  if (arguments.has("--checkpoint")) check_checkpoint(arguments, options);
  if (arguments.has("--save")) check_savable(arguments, options);

  MatrixInput input = chosen_input(arguments, console);
  const std::optional<Laws>& saved = input.laws;
  if (saved) {
    check_fits_saved_result(arguments, *saved);
  } else {
    check_sampling_options(arguments, options.counting.engine == Engine::sample);
  }
  if (saved && !options.train) options.train = saved->law.split().train();
  if (all_eps) {
    const long objects = input.matrix.objects();
    options.eps = attainable_eps({Objects{objects}, Train{options.train.value_or(objects / 2)}});
  }
  const std::size_t given = input.matrix.classifiers();
  input.matrix = kept_columns(input.matrix, arguments);
  Analysis analysis = analyze_with_occam(input, options, arguments, console);
  if (input.matrix.classifiers() < given) {
    analysis.notes.push_back(
        fmt::format("kept the best {} of {} columns; the results are those of this smaller family",
                    input.matrix.classifiers(), given));
  }
  for (const std::string& note : analysis.notes) console.note(note);
  return analysis;
}

}  // namespace

Options analysis_options() {
  return Options{
             {"--train", "N", "Objects in training, l (default: half of them, rounded down)"},
             {"--eps", "LIST",
              "The event is delta >= eps. 'all' is every attainable value in [0, 1] (default: at "
              "most 201 of those)"},
             {"--rule", "NAME",
              "Ties in training errors: pessimistic (default), optimistic, first or random. "
              "Or penalised: ERM with Occam's penalty for --prior"},
             {"--only", "PART",
              "overfitting: skip the uniform functional, a second count; bounds: count nothing"},
             {"--best", "N", "Keep only the N columns with the fewest errors. This changes R"},
             {"--deep-tail", "",
              "With --engine sample and --eps: estimate probabilities however small"},
             {"--save", "FILE",
              "Keep the result. As a MATRIX, it later gives any eps without a count"},
         } +
         bound_options() + occam_options() + counting_options() + matrix_options();
}

void run_analysis(const Arguments& arguments, Console& console,
                  const std::function<void(const Analysis&)>& present) {
  const Analysis analysis = requested_analysis(arguments, console);
  // A long count must survive a failure of either the saving or the output.
  std::exception_ptr unsaved;
  try {
    if (arguments.has("--save")) {
      write_result(arguments.text("--save"), {analysis.law.value(), analysis.uniform_law});
    }
  } catch (const InputError&) {
    unsaved = std::current_exception();
  }
  present(analysis);
  if (unsaved) std::rethrow_exception(unsaved);
}

}  // namespace overfit::cli
