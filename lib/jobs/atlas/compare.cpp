#include <algorithm>
#include <filesystem>
#include <utility>

#include "analysis/comparison.hpp"
#include "io/write/write_comparison.hpp"
#include "jobs/analysis.hpp"
#include "jobs/atlas/recipes.hpp"
#include "jobs/common_options.hpp"
#include "jobs/form.hpp"
#include "jobs/session.hpp"
#include "overfit/io/saved_result.hpp"
#include "overfit/jobs/workbench.hpp"

namespace overfit::jobs {
namespace {

Options compare_options(CompareRequest& request) {
  Option bounds = bounds_option(request.bounds);
  bounds.help += " (default: all)";
  return Options{bounds, user_bounds_option(request.bound_options.user_bounds),
                 option({"families", "LIST", "Only these families of the atlas, by name"},
                        request.families)
                     .checked([&request] {
                       for (const std::string& name : request.families)
                         static_cast<void>(entry_named(atlas_recipes(), name));
                     }),
                 option({"save", "FOLDER", "Keep a saved result NAME.json of each family there"},
                        request.save, Option::File::folder, FileKind::result)} +
         without(bound_detail_options(request.bound_options), {"shares"}) + run_options(request);
}

/// The least value of delta with 0 < R <= level, or else the largest.
Rational eps_at_level(const OutcomeLaw& law, const Rational& level) {
  const std::vector<Rational> values = law.overfitting_values();
  return *std::find_if(values.begin(), values.end() - 1, [&](const Rational& eps) {
    return law.overfitting_probability(eps) <= level;
  });
}

ComparedFamily compare_on(const Recipe& recipe, const CompareRequest& request, Session& session,
                          const RunControl& run) {
  const ErrorMatrix matrix = recipe.build();
  const Split split(Objects{matrix.objects()}, Train{recipe.train});
  const CountOptions counting{.run = run};
  const Laws laws{count_outcomes(matrix, split, Rule::pessimistic(), counting),
                  count_outcomes(matrix, split, Rule::discrepancy(), counting)};
  if (request.save) {
    session.try_to_save([&] {
      save_result(laws, std::filesystem::path(*request.save) / (recipe.name + ".json"),
                  request.force);
    });
  }
  const AnalysisOptions options{.eps = {eps_at_level(laws.law, recipe.level)},
                                .counting = counting,
                                .bounds = request.bounds,
                                .bound_options = request.bound_options};
  Analysis analysis = analyze(laws, options);
  analysis.options.counting.run = session.lasting_run();
  return {recipe.name, recipe.why, std::move(analysis)};
}

}  // namespace

Answer<Comparison> run(CompareRequest request) {
  Session session(request, compare_options(request));
  check_bound_names(request.bound_options.user_bounds);
  if (request.bounds.empty() && request.bound_options.user_bounds.empty()) request.bounds = {"all"};
  std::vector<const Recipe*> recipes;
  Words files;
  for (const Recipe& recipe : atlas_recipes()) {
    if (!request.families.empty() && std::ranges::count(request.families, recipe.name) == 0)
      continue;
    recipes.push_back(&recipe);
    files.push_back(recipe.name + ".json");
  }
  session.start(files);

  std::vector<ComparedFamily> families;
  families.reserve(recipes.size());
  for (const Recipe* recipe : recipes) {
    const RunControl run = session.run_for_part(recipe->name, families.size(), recipes.size());
    families.push_back(compare_on(*recipe, request, session, run));
  }
  return session.answer(comparison_of(std::move(families)), write_comparison);
}

Form compare_form(const std::string& /*kind*/) { return make_form(compare_options); }

}  // namespace overfit::jobs
