#include "cli/analysis_job.hpp"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "bounds/conditions.hpp"
#include "cli/bound_options.hpp"
#include "cli/count_job.hpp"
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

bool asks_for(const Arguments& arguments, const std::string& option, const std::string& value) {
  return arguments.has(option) && arguments.text(option) == value;
}

bool asks_for_penalised_rule(const Arguments& arguments) {
  return asks_for(arguments, "--rule", "penalised") || asks_for(arguments, "--rule", "penalized");
}

void check_fits_saved_result(const Arguments& arguments, const Laws& laws) {
  for (const std::string name : {"--engine", "--samples", "--seed", "--best"}) {
    if (arguments.has(name))
      throw InputError(name + " does not go with a result that is already counted");
  }
  const std::string& rule = laws.law.provenance().rule;
  // A penalised law is kept without the masses that made it.
  if (asks_for_penalised_rule(arguments)) {
    throw InputError(
        "--rule penalised needs a count; a result keeps the rule that it was counted with");
  }
  if (arguments.has("--rule") && arguments.text("--rule") != rule) {
    throw InputError("--rule: the result is already counted, under the rule " + quote(rule));
  }
  check_only_if_sampled(arguments, !laws.law.is_exact());
  if (!asks_for(arguments, "--prior", "q")) return;
  if (rule == "penalised") {
    throw InputError("--prior q is that of pessimistic ERM, which a penalised result lacks");
  }
  if (!laws.law.is_exact()) {
    throw InputError("--prior q needs samples of its own, and a counted result has no others");
  }
}

/// Absent if it is the q of the analysis itself.
std::optional<Prior> prior_before_count(const ErrorMatrix& matrix, Split split,
                                        const AnalysisOptions& options, const Arguments& arguments,
                                        const PriorReader& read_masses) {
  if (!arguments.has("--prior") || asks_for(arguments, "--prior", "uniform")) {
    return Prior::uniform(matrix);
  }
  if (!asks_for(arguments, "--prior", "q")) {
    try {
      return read_masses(matrix);
    } catch (const InputError& error) {
      if (!arguments.has("--best")) throw;
      throw InputError(
          fmt::format("{} (the prior is for the columns that --best keeps)", error.what()));
    }
  }
  if (options.scope == Scope::bounds) {
    throw InputError("--prior q needs a count, and --only bounds makes none");
  }
  if (!asks_for_penalised_rule(arguments) && options.counting.engine != Engine::sample) return {};
  // A sample is not judged on its own partitions.
  CountOptions pilot = options.counting;
  pilot.sampling.seed = ~pilot.sampling.seed;
  return Prior::from_law(count_outcomes(matrix, split, options.rule, pilot));
}

Analysis analyze_with_occam(const MatrixInput& input, Split split, AnalysisOptions options,
                            const Arguments& arguments, const PriorReader& read_masses) {
  const auto analysed = [&] {
    return input.laws ? analyze(*input.laws, options) : analyze(input.matrix, options);
  };
  const bool penalised = asks_for_penalised_rule(arguments);
  if (penalised && !arguments.has("--prior")) throw InputError("--rule penalised needs --prior");
  if (!arguments.has("--prior") && !arguments.has("--eta")) return analysed();

  OccamOptions occam{.count_failures = options.scope == Scope::everything};
  if (arguments.has("--eta")) occam.eta = arguments.rational("--eta");
  check_eta(occam.eta);
  if (penalised) check_equal_halves(split, "penalised ERM");
  std::optional<Prior> prior =
      prior_before_count(input.matrix, split, options, arguments, read_masses);
  if (penalised) options.rule = penalised_rule(prior.value(), occam.eta);

  Analysis analysis = analysed();
  if (!prior) prior = Prior::from_law(*analysis.law);
  analysis.guarantees = invert_ladder(analysis, occam.eta, *prior);
  if (arguments.has("--prior")) analysis.occam = occam_report(analysis, *prior, occam);
  return analysis;
}

/// In the law too, so that a saved result still says it.
void add_lasting_note(Analysis& analysis, const std::string& note) {
  analysis.notes.push_back(note);
  if (!analysis.law) return;
  Provenance source = analysis.law->provenance();
  source.notes.push_back(note);
  analysis.law = OutcomeLaw(analysis.matrix, analysis.split, analysis.law->outcomes(), source);
}

}  // namespace

AnalysisOptions chosen_analysis(const Arguments& arguments, CountOptions counting) {
  AnalysisOptions options{.train = arguments.optional_integer("--train"),
                          .counting = std::move(counting),
                          .confidence = chosen_confidence(arguments),
                          .deep_tail = arguments.has("--deep-tail")};
  if (arguments.has("--eps") && !asks_for(arguments, "--eps", "all")) {
    options.eps = arguments.rationals("--eps");
  }
  if (arguments.has("--rule") && !asks_for_penalised_rule(arguments)) {
    options.rule = arguments.parsed("--rule", Rule::named);
  }
  if (arguments.has("--only")) options.scope = arguments.parsed("--only", scope_named);
  options.bounds = chosen_bounds(arguments, options.scope == Scope::bounds);
  options.bound_options = chosen_bound_options(arguments);
  return options;
}

std::vector<Rational> chosen_eps(const Arguments& arguments, Split split) {
  if (!arguments.has("--eps")) return {};
  return asks_for(arguments, "--eps", "all") ? attainable_eps(split) : arguments.rationals("--eps");
}

Analysis analyze_as_asked(MatrixInput input, AnalysisOptions options, const Arguments& arguments,
                          const PriorReader& read_masses) {
  if (input.laws) {
    check_fits_saved_result(arguments, *input.laws);
    if (!options.train) options.train = input.laws->law.split().train();
  } else {
    check_only_if_sampled(arguments, options.counting.engine == Engine::sample);
  }
  const long objects = input.matrix.objects();
  const Split split(Objects{objects}, Train{options.train.value_or(objects / 2)});
  options.eps = chosen_eps(arguments, split);

  const std::size_t given = input.matrix.classifiers();
  if (const std::optional<long> best = arguments.optional_integer("--best")) {
    if (*best < 1) throw InputError(fmt::format("--best: {} is less than 1", *best));
    input.matrix = best_columns(input.matrix, *best);
  }
  Analysis analysis = analyze_with_occam(input, split, std::move(options), arguments, read_masses);
  if (const std::size_t kept = input.matrix.classifiers(); kept < given) {
    add_lasting_note(
        analysis,
        fmt::format("kept the best {} of {} columns; the results are those of this smaller family",
                    kept, given));
  }
  return analysis;
}

void check_has_laws(const AnalysisOptions& options) {
  if (options.deep_tail || options.scope == Scope::bounds) {
    throw InputError(
        "only counted laws can be saved or used again, and neither --deep-tail nor --only bounds "
        "gives them");
  }
}

}  // namespace overfit::cli
