#include "python/bindings/occam.hpp"

#include <sstream>

#include "bounds/conditions.hpp"
#include "overfit/io/read_prior.hpp"

namespace overfit::python {
namespace {

Rational eta_of(const Job& job) {
  Rational eta = job.has("--eta") ? job.rational("--eta") : OccamOptions{}.eta;
  check_eta(eta);
  return eta;
}

/// Absent for q, which needs a count. Masses from memory are the text of --masses.
std::optional<Prior> stated_prior(const ErrorMatrix& matrix, Job& job) {
  const std::string name = job.has("--prior") ? job.text("--prior") : "uniform";
  if (name == "uniform") return Prior::uniform(matrix);
  if (name == "q") return std::nullopt;
  std::istringstream masses(job.has("--masses") ? job.text("--masses") : "");
  const PriorFile file =
      job.has("--masses") ? read_prior(masses, name, matrix) : read_prior(name, matrix);
  job.notes.insert(job.notes.end(), file.notes.begin(), file.notes.end());
  return file.prior;
}

void add_under(Analysis& analysis, const Prior& prior, const Job& job) {
  const OccamOptions options{eta_of(job), analysis.options.scope == Scope::everything};
  analysis.guarantees = invert_ladder(analysis, options.eta, prior);
  if (job.has("--prior")) analysis.occam = occam_report(analysis, prior, options);
}

}  // namespace

Analysis analyze_under_prior(const ErrorMatrix& matrix, AnalysisOptions options, Job& job) {
  const bool penalised =
      job.has("--rule") && (job.text("--rule") == "penalised" || job.text("--rule") == "penalized");
  if (penalised && !job.has("--prior")) throw InputError("--rule penalised needs --prior");
  if (!penalised) job.read("--rule", options.rule, Rule::named);
  if (!job.has("--prior") && !job.has("--eta")) return analyze(matrix, options);

  const Rational eta = eta_of(job);
  const Split split = job.split(matrix.objects());
  if (penalised) check_equal_halves(split, "penalised ERM");
  std::optional<Prior> prior = stated_prior(matrix, job);
  if (!prior && options.scope == Scope::bounds) {
    throw InputError("--prior q needs a count, and --only bounds makes none");
  }
  if (!prior && (penalised || options.counting.engine == Engine::sample)) {
    // A sample is not judged on its own partitions.
    CountOptions pilot = options.counting;
    pilot.sampling.seed = ~pilot.sampling.seed;
    prior = Prior::from_law(count_outcomes(matrix, split, options.rule, pilot));
  }
  if (penalised) options.rule = penalised_rule(*prior, eta);
  Analysis analysis = analyze(matrix, options);
  add_under(analysis, prior ? *prior : Prior::from_law(*analysis.law), job);
  return analysis;
}

void add_guarantees(Analysis& analysis, Job& job) {
  if (!job.has("--prior") && !job.has("--eta")) return;
  const std::optional<Prior> prior = stated_prior(analysis.matrix, job);
  if (!prior && !(analysis.law && analysis.law->is_exact())) {
    throw InputError("--prior q needs an exact count");
  }
  if (!prior && analysis.law->provenance().rule == "penalised") {
    throw InputError("--prior q is that of pessimistic ERM, which a penalised result lacks");
  }
  add_under(analysis, prior ? *prior : Prior::from_law(*analysis.law), job);
}

}  // namespace overfit::python
