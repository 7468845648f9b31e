#include "cli/occam_options.hpp"

#include <iostream>
#include <optional>

#include "bounds/conditions.hpp"
#include "overfit/io/read_prior.hpp"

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
  try {
    const PriorFile file =
        path == "-" ? read_prior(std::cin, "standard input", matrix) : read_prior(path, matrix);
    for (const std::string& note : file.notes) console.note(note);
    return file.prior;
  } catch (const InputError& error) {
    if (!arguments.has("--best")) throw;
    throw InputError(std::string(error.what()) +
                     " (the prior is for the columns that --best keeps)");
  }
}

/// q of `options.rule`, from a count of its own. A sample is not judged on its own partitions.
Prior prior_from_pilot(const ErrorMatrix& matrix, Split split, const AnalysisOptions& options) {
  CountOptions counting = options.counting;
  counting.sampling.seed = ~counting.sampling.seed;
  return Prior::from_law(count_outcomes(matrix, split, options.rule, counting));
}

}  // namespace

Options occam_options() {
  return {
      {"--eta", "E",
       "Show the overfitting that is exceeded with probability at most E (for a prior, the "
       "default is 0.05)"},
      {"--prior", "PRIOR", "Show Occam's razor for this prior: uniform, q, or a file of masses"}};
}

bool asks_for_penalised_rule(const Arguments& arguments) {
  return arguments.has("--rule") &&
         (arguments.text("--rule") == "penalised" || arguments.text("--rule") == "penalized");
}

Analysis analyze_with_occam(const MatrixInput& input, AnalysisOptions options,
                            const Arguments& arguments, Console& console) {
  const ErrorMatrix& matrix = input.matrix;
  const auto analysed = [&] {
    return input.laws ? analyze(*input.laws, options) : analyze(matrix, options);
  };
  const bool penalised = asks_for_penalised_rule(arguments) && !input.laws;
  if (penalised && !arguments.has("--prior")) throw InputError("--rule penalised needs --prior");
  if (!arguments.has("--prior") && !arguments.has("--eta")) return analysed();

  OccamOptions occam{.count_failures = options.scope == Scope::everything};
  if (arguments.has("--eta")) occam.eta = arguments.rational("--eta");
  check_eta(occam.eta);
  const Split split(Objects{matrix.objects()}, Train{options.train.value_or(matrix.objects() / 2)});
  if (penalised) check_equal_halves(split, "penalised ERM");

  const std::string name = arguments.has("--prior") ? arguments.text("--prior") : "uniform";
  std::optional<Prior> prior;
  if (name == "uniform") {
    prior = Prior::uniform(matrix);
  } else if (name != "q") {
    prior = prior_from_file(matrix, arguments, console);
  } else if (options.scope == Scope::bounds) {
    throw InputError("--prior q needs a count, and --only bounds makes none");
  } else if (input.laws && !input.laws->law.is_exact()) {
    throw InputError("--prior q needs samples of its own, and a saved result has no others");
  } else if (penalised || options.counting.engine == Engine::sample) {
    prior = prior_from_pilot(matrix, split, options);
  }
  if (penalised) options.rule = penalised_rule(*prior, occam.eta);

  Analysis analysis = analysed();
  if (!prior) prior = Prior::from_law(*analysis.law);
  analysis.guarantees = invert_ladder(analysis, occam.eta, *prior);
  if (arguments.has("--prior")) {
    analysis.occam = occam_report(analysis, *prior, occam);
    for (const std::string& note : analysis.occam->notes) console.note(note);
  }
  return analysis;
}

}  // namespace overfit::cli
