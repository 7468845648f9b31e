#include "cli/analysis_request.hpp"

#include <fmt/core.h>

#include <exception>
#include <filesystem>
#include <iostream>
#include <utility>

#include "cli/analysis_job.hpp"
#include "cli/bound_options.hpp"
#include "cli/counting_options.hpp"
#include "cli/matrix_input.hpp"
#include "core/atomic_file.hpp"
#include "exact/quote.hpp"
#include "overfit/io/read_prior.hpp"
#include "overfit/io/saved_result.hpp"

namespace overfit::cli {
namespace {

Prior prior_from_file(const ErrorMatrix& matrix, const Arguments& arguments, Console& console) {
  const std::string& path = arguments.text("--prior");
  if (path == "gaussian") {
    throw InputError("--prior: the Gaussian prior needs the data; see overfit gaussian --help");
  }
  if (path == "-" && arguments.words("MATRIX") == std::vector{path}) {
    throw InputError("--prior: standard input already holds the matrix");
  }
  const PriorFile file =
      path == "-" ? read_prior(std::cin, "standard input", matrix) : read_prior(path, matrix);
  for (const std::string& note : file.notes) console.note(note);
  return file.prior;
}

void check_savable(const Arguments& arguments, const AnalysisOptions& options) {
  check_has_laws(options);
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

AnalysisRun requested_analysis(const Arguments& arguments, Console& console) {
  const AnalysisOptions options = chosen_analysis(arguments, chosen_counting(arguments, console));
  if (arguments.has("--checkpoint")) check_checkpoint(arguments, options);
  if (arguments.has("--save")) check_savable(arguments, options);

  const MatrixInput input = chosen_input(arguments, console);
  Analysis analysis = analyze_as_asked(input, options, arguments, [&](const ErrorMatrix& matrix) {
    return prior_from_file(matrix, arguments, console);
  });
  if (analysis.occam) {
    for (const std::string& note : analysis.occam->notes) console.note(note);
  }
  for (const std::string& note : analysis.notes) console.note(note);
  return {std::move(analysis), input.notes};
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
             {"--eta", "E",
              "Show the overfitting that is exceeded with probability at most E (for a prior, the "
              "default is 0.05)"},
             {"--prior", "PRIOR",
              "Show Occam's razor for this prior: uniform, q, or a file of masses"},
         } +
         bound_options() + counting_options() + matrix_options();
}

void run_analysis(const Arguments& arguments, Console& console,
                  const std::function<void(const AnalysisRun&)>& present) {
  const AnalysisRun run = requested_analysis(arguments, console);
  const Analysis& analysis = run.analysis;
  // A long count must survive a failure of either the saving or the output.
  std::exception_ptr unsaved;
  try {
    if (arguments.has("--save")) {
      save_result({analysis.law.value(), analysis.uniform_law}, arguments.text("--save"));
    }
  } catch (const InputError&) {
    unsaved = std::current_exception();
  }
  present(run);
  if (unsaved) std::rethrow_exception(unsaved);
}

}  // namespace overfit::cli
