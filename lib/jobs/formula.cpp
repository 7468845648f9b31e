#include <optional>
#include <utility>

#include "formulas/subset_counts.hpp"
#include "io/write/describe.hpp"
#include "jobs/common_options.hpp"
#include "jobs/form.hpp"
#include "jobs/input.hpp"
#include "overfit/jobs/jobs.hpp"

namespace overfit::jobs {
namespace {

Options formula_options(FormulaRequest& request) {
  return Options{
             option({"rule", "NAME",
                     "How ties are broken: pessimistic (default), optimistic, first or random"},
                    request.rule, erm_named),
             option({"train", "N", "Also give each formula's value at this l"}, request.train, 1),
             option({"control", "K", "And at this k"}, request.control, 1),
             work_option("Refuse a job estimated at more time of one core: 90s, 20m, 8h or none",
                         request.max_work_seconds, Limits().max_work_seconds),
             option({"max_memory", "SIZE",
                     "The most memory for a count, and for the formulas (default: 4G)"},
                    request.max_memory_bytes, Limits().max_memory_bytes, parse_bytes)} +
         run_options(request) + matrix_options(request);
}

}  // namespace

Answer<Formulas> run(FormulaRequest request) {
  Session session(request, formula_options(request));
  if (request.train.has_value() != request.control.has_value()) {
    throw InputError(Note("options_clash", "give both of `train` and `control`, or neither"));
  }
  std::optional<Split> at;
  if (request.train) at.emplace(Train{*request.train}, Control{*request.control});
  check_matrix_input(session, request);
  session.start();
  const ErrorMatrix matrix = take_matrix(session, request).matrix;
  // A split outside the range is refused before the work.
  if (at) static_cast<void>(Formula{.least_objects = std::ssize(erring_objects(matrix))}.at(*at));
  return session.described(
      derive_formulas(matrix, request.rule.value_or(Rule::pessimistic()), request, request.run),
      [at](const Formulas& formulas) { return describe(formulas, at); });
}

Form formula_form(const std::string& /*kind*/) { return make_form(formula_options); }

}  // namespace overfit::jobs
