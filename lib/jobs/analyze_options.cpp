#include <fmt/core.h>

#include "exact/quote.hpp"
#include "jobs/analysis.hpp"
#include "jobs/common_options.hpp"

namespace overfit::jobs {
namespace {

Option bound_limit(Label label, long& member, long usual, long (*parse)(const std::string&)) {
  return option(
      std::move(label), [&member, usual] { return member != usual; },
      [&member, parse](const std::string& text) { member = parse(text); });
}

Options bound_detail_options(CombinatorialBoundOptions& options) {
  const CombinatorialBoundOptions usual;
  return grouped(
      "Combinatorial bounds",
      {flag("shares", "Each column's share of each bound", options.terms),
       bound_limit({"max_bound_work", "TIME",
                    fmt::format("Skip a bound estimated at more time of one core: 90s, 20m or none "
                                "(default: {}s)",
                                usual.max_work_seconds)},
                   options.max_work_seconds, usual.max_work_seconds, parse_seconds),
       bound_limit({"max_bound_memory", "SIZE",
                    fmt::format("Skip a bound estimated at more memory: 500M, 16G or none "
                                "(default: {}G)",
                                usual.max_memory_bytes >> 30)},
                   options.max_memory_bytes, usual.max_memory_bytes, parse_bytes)});
}

Option prior_option(AnalyzeRequest& request) {
  Option made = source_option(
      {"prior", "PRIOR", "Show Occam's razor for this prior: uniform, q, or a file of masses"},
      request.prior);
  made.paths = [&request, paths = made.paths] {
    return asks_for_prior(request, "uniform") || asks_for_prior(request, "q") ? Words{} : paths();
  };
  made.check = [&request] {
    if (!asks_for_prior(request, "gaussian")) return;
    throw InputError("the Gaussian prior needs the data, and is a job of its own: gaussian");
  };
  return made;
}

void check_sampling_is_used(const Session& session, bool is_sampled) {
  if (!is_sampled) session.refuse({"samples", "seed", "confidence"}, "needs `engine=sample`");
}

void refuse_request(const char* pattern) { throw InputError(Note("options_clash", pattern)); }

}  // namespace

Option bounds_option(Words& names) {
  std::string help = "Combinatorial bounds to put beside the truth: all";
  for (const BoundDescription& bound : combinatorial_bound_list()) help += ", " + bound.name;
  return option({"bounds", "LIST", help}, names).checked([&names] {
    for (const std::string& name : names) {
      if (name != "all") static_cast<void>(combinatorial_bound_named(name));
    }
  });
}

Options analyze_options(AnalyzeRequest& request) {
  return curve_options(
             request,
             "Ties in training errors: pessimistic (default), optimistic, first or random. Or "
             "penalised: ERM with Occam's penalty for `prior`",
             "overfitting: skip the uniform functional, a second count; bounds: count nothing") +
         Options{
             bounds_option(request.bounds),
             option({"best", "N", "Keep only the N columns with the fewest errors. This changes R"},
                    request.best, 1),
             option({"save", "FILE",
                     "Keep the result. As `source`, it later gives any eps without a count"},
                    request.save, Option::File::written)} +
         grouped("Guarantees",
                 {eta_option(request.eta,
                             "Show the overfitting that is exceeded with probability at most E "
                             "(for a prior, the default is 0.05)"),
                  prior_option(request)}) +
         counting_options(request) +
         grouped("Counting and sampling",
                 {flag("deep_tail",
                       "With `engine=sample` and `eps`: estimate probabilities however small",
                       request.deep_tail)}) +
         bound_detail_options(request.bound_options) + run_options(request) +
         matrix_options(request);
}

bool asks_for_penalised_rule(const AnalyzeRequest& request) {
  return request.rule == "penalised" || request.rule == "penalized";
}

bool asks_for_prior(const AnalyzeRequest& request, const std::string& name) {
  const auto* asked = std::get_if<std::string>(&request.prior);
  return asked != nullptr && *asked == name;
}

void check_analyze_request(const Session& session, AnalyzeRequest& request) {
  check_matrix_input(session, request);
  if (!asks_for_penalised_rule(request)) {
    static_cast<void>(rule_of(request));
  } else if (request.prior.index() == 0) {
    refuse_request("`rule=penalised` needs `prior`");
  }
  if (request.scope == Scope::bounds) {
    session.refuse({"checkpoint"}, "keeps counts, and `only=bounds` makes none");
    if (asks_for_prior(request, "q")) {
      refuse_request("`prior=q` needs a count, and `only=bounds` makes none");
    }
  } else if (request.bounds.empty()) {
    refuse_given(bound_detail_options(request.bound_options), "needs `bounds`");
  }
  if (request.save) check_has_laws(request.scope, request.deep_tail);
  // A saved sample takes a confidence, and only its file tells that it is one.
  if (request.engine != Engine::sample)
    session.refuse({"samples", "seed", "deep_tail"}, "needs `engine=sample`");
}

void check_fits_input(const Session& session, const AnalyzeRequest& request,
                      const MatrixInput& input) {
  if (!input.laws) return check_sampling_is_used(session, request.engine == Engine::sample);
  session.refuse({"engine", "best"}, "does not go with a result that is already counted");
  const OutcomeLaw& law = input.laws->law;
  const std::string& rule = law.provenance().rule;
  // A penalised law is kept without the masses that made it.
  if (asks_for_penalised_rule(request)) {
    refuse_request(
        "`rule=penalised` needs a count; a result keeps the rule that it was counted with");
  }
  if (request.rule && *request.rule != rule) {
    throw InputError(Note("options_clash",
                          "`rule`: the result is already counted, under the rule {rule}",
                          {{"rule", quote(rule)}}));
  }
  check_sampling_is_used(session, !law.is_exact());
  if (!asks_for_prior(request, "q")) return;
  if (rule == "penalised") {
    refuse_request("`prior=q` is that of pessimistic ERM, which a penalised result lacks");
  }
  if (!law.is_exact()) {
    refuse_request("`prior=q` needs samples of its own, and a counted result has no others");
  }
}

}  // namespace overfit::jobs
