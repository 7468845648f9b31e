// The catalogue of claims, and conjectures that are written in Python.
#include <algorithm>

#include "overfit/verify/conjecture.hpp"
#include "proofs/verdict.hpp"
#include "python/bindings/job.hpp"

namespace overfit::python {
namespace {

SearchOptions search_options_of(Job& job) {
  SearchOptions options{.objects = job.integer("--objects"),
                        .max_classifiers = job.optional_integer("--classifiers"),
                        .run = job.run()};
  job.read("--random", options.random_families);
  job.read("--climbs", options.climbs);
  job.read("--seed", options.seed, 0L);
  return options;
}

std::vector<const proofs::Claim*> claims_called(const std::vector<std::string>& names) {
  std::vector<const proofs::Claim*> claims;
  for (const std::string& name : names) {
    const proofs::Claim* claim = &proofs::claim_named(name);
    if (std::ranges::count(claims, claim) == 0) claims.push_back(claim);
  }
  if (!names.empty()) return claims;
  for (const proofs::Claim& claim : proofs::catalogue()) claims.push_back(&claim);
  return claims;
}

Written verify_claims(const std::vector<std::string>& names, Job& job) {
  const SearchOptions options = search_options_of(job);
  const std::vector<const proofs::Claim*> claims = claims_called(names);
  proofs::name_job(names.empty() ? std::vector<const proofs::Claim*>() : claims, options);
  std::vector<proofs::Verdict> verdicts;
  verdicts.reserve(claims.size());
  for (const proofs::Claim* claim : claims) verdicts.push_back(check_claim(*claim, options));
  return {[verdicts, objects = options.objects](std::ostream& out, Format format) {
    proofs::write_verdicts(out, verdicts, objects, format);
  }};
}

py::object case_as_tuple(const std::optional<ConjectureCase>& found) {
  if (!found) return py::none();
  const py::object bound = found->bound.kind() == Quantity::Kind::exact
                               ? as_fraction(found->bound.exact())
                               : as_enclosure(found->bound.enclosure());
  return py::make_tuple(found->matrix, found->split.train(), found->eps, found->truth, bound);
}

/// `bound` gives None, or the two ends of its value. Holds the GIL, as each call would have to take
/// it anyway.
py::dict check_in_python(const py::function& bound, Job& job) {
  using Ends = std::optional<std::pair<Rational, Rational>>;
  Conjecture conjecture{.bound = [&](const ErrorMatrix& matrix, Split split, const Rational& eps) {
    const auto ends = bound(ErrorMatrix(matrix), split.train(), eps).cast<Ends>();
    if (!ends) return Quantity();
    if (ends->first == ends->second) return Quantity(ends->first);
    return Quantity(Enclosure::between(ends->first, ends->second));
  }};
  if (job.has("--uniform")) conjecture.functional = Conjecture::Functional::uniform;
  if (job.has("--lower")) conjecture.side = Conjecture::Side::lower;
  job.read("--rule", conjecture.rule, Rule::named);
  ConjectureOptions options{.search = search_options_of(job)};
  options.search.run.threads = 1;

  const ConjectureResult result = check_conjecture(conjecture, options);
  std::uint64_t families = 0;
  for (const Coverage& part : result.covered) families += part.families;
  using namespace py::literals;
  return py::dict("passed"_a = result.passed(), "families"_a = families, "cases"_a = result.cases,
                  "undecided"_a = result.undecided, "smallest"_a = result.smallest,
                  "counterexample"_a = case_as_tuple(result.counterexample),
                  "tightest"_a = case_as_tuple(result.tightest),
                  "loosest"_a = case_as_tuple(result.loosest));
}

}  // namespace

void bind_verify(py::module_& core) {
  core.def("verify", verify_claims, WithoutGil());
  core.def("claims", [] { return written(claims_called({}), proofs::write_claims); });
  core.def("check_conjecture", check_in_python);
}

}  // namespace overfit::python
