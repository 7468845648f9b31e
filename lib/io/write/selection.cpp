// The results of choosing by a penalty: among nested levels, and under a Gaussian prior.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/write/analysis.hpp"
#include "io/write/describe.hpp"
#include "io/write/number_text.hpp"
#include "io/write/summary.hpp"
#include "overfit/analysis/select.hpp"

namespace overfit {
namespace {

std::optional<SamplingOptions> sample_behind(const Provenance& source) {
  if (!source.samples) return std::nullopt;
  return SamplingOptions{source.samples->get_si(), source.seed};
}

Listing level_listing(const Selection& selection) {
  const auto of = [&](auto member) { return each(selection.levels, member); };
  const auto capacity_in_print = [](const LevelResult& level) {
    return level.capacity_is_exact ? Datum(level.capacity)
                                   : Datum(Markup{fmt::format("at most {}", level.capacity)});
  };
  const auto status = [](const LevelResult& level) {
    return level.capacity_is_exact ? "exact" : "upper limit";
  };
  return {selection.levels.size(),
          {{{"level"}, [](std::size_t i) { return i + 1; }},
           {{"name"}, of(&LevelResult::name)},
           {{"classifiers", "$D$"}, of(&LevelResult::classifiers)},
           {{"capacity", "", in::data}, of(&LevelResult::capacity)},
           {{"capacity", "", in::print}, of(capacity_in_print)},
           {{"capacity_is_exact", "", in::json}, of(&LevelResult::capacity_is_exact)},
           {{"train_error", "train error"}, of(&LevelResult::train_error)},
           {{"penalty"}, of(&LevelResult::penalty)},
           {{"ccv", "CCV"}, of(&LevelResult::ccv)},
           {{"picked"}, of(&LevelResult::picked)},
           {{"capacity_status", "", in::csv}, of(status)},
           {{"srm_ccv", "", in::csv}, [&](std::size_t) { return selection.ccv; }}}};
}

/// The intercept first, if there is one.
std::vector<long> grid_weights(const WeightGrid& grid, std::size_t column) {
  const LinearClassifier& classifier = *grid.least[column];
  std::vector<long> weights;
  if (grid.dimension > std::ssize(classifier.weights))
    weights.push_back(classifier.intercept.get_si());
  for (const Integer& weight : classifier.weights) weights.push_back(weight.get_si());
  return weights;
}

Listing sigma_listing(const Regularisation& result) {
  const ErrorMatrix& matrix = result.grid.matrix;
  constexpr unsigned in_tables = in::csv | in::print;
  std::vector<Record> rows;
  for (const SigmaResult& row : result.results) {
    const std::size_t a = row.most_chosen;
    rows.push_back(
        {{{"sigma", "$σ$"}, Unrounded{row.sigma}},
         {{"most_chosen", "most chosen"}, matrix.name(a)},
         {{"weights", "", in_tables},
          fmt::format("({})", fmt::join(grid_weights(result.grid, a), " "))},
         {{"errors", "", in_tables}, matrix.errors(a)},
         {{"probability", "$q$", in_tables}, row.chosen[a]},
         {{"ccv", "CCV"}, row.ccv},
         {{"mean_overfitting", "overfitting"}, row.mean_overfitting},
         {{"mean_penalty", "penalty", in_tables}, row.occam.mean_penalty},
         {{"chosen", "", in::json}, List{row.chosen.size(), each(row.chosen, std::identity())}},
         {{"occam", "", in::json}, occam_fields(row.occam, matrix, {})}});
  }
  return listing_of(std::move(rows));
}

}  // namespace

Document describe(const Selection& selection) {
  const Split split = selection.split;
  const std::string penalty(srm_penalty_name(selection.options.penalty));
  const std::optional<SamplingOptions> sample = sample_behind(selection.law.provenance());
  Document document{.sheet = level_listing(selection)};
  document.add({{{"objects"}, split.objects()},
                {{"train"}, split.train()},
                {{"eta"}, selection.options.eta},
                {{"penalty"}, penalty},
                {{"engine"}, selection.law.provenance().engine},
                {{"partitions"}, split.partitions().get_str()},
                {{"ccv"}, selection.ccv},
                {{"most_picked_level"}, selection.most_picked_level + 1},
                {{"best_level"}, selection.best_level + 1},
                {{"levels"}, document.sheet}});
  document.add(sample_fields(sample));

  const std::string partitions = large_count(split.partitions()) + " partitions";
  const std::string setting = fmt::format(
      "{}. The levels share $η = ${} in the {} penalty. {}.", split_in_words(split),
      unrounded(selection.options.eta), penalty,
      sample ? fmt::format("Estimated from {} of {}", sample_in_words(*sample), partitions)
             : fmt::format("All {} counted exactly", partitions));
  const std::string verdict = fmt::format(
      "SRM picks level {1} most often{0}, and has CCV {2}. The least CCV{0} is {3}, at level {4}.",
      sample ? " in the sample" : "", selection.most_picked_level + 1, rounded(selection.ccv),
      rounded(selection.levels[selection.best_level].ccv), selection.best_level + 1);
  document.passages = {Paragraph{{setting}},
                       Display{.listing = document.sheet, .caption = setting + " " + verdict},
                       Paragraph{{verdict}}};
  return document;
}

Document describe(const Regularisation& result) {
  const WeightGrid& grid = result.grid;
  const auto weights = [&](std::size_t a) {
    return grid.least[a] ? Datum(list_of(grid_weights(grid, a))) : Datum();
  };
  const Listing columns = column_listing(grid.matrix, {{{"weights"}, weights}});
  Document document{size_fields(result.split, grid.matrix.classifiers()), sigma_listing(result)};
  document.add({{{"radius"}, grid.radius},
                {{"dimension"}, grid.dimension},
                {{"unpenalised_ccv"}, result.unpenalised_ccv},
                {{"columns"}, columns},
                {{"results"}, document.sheet}});
  const std::optional<SamplingOptions> sample = sample_behind(result.results.at(0).provenance);
  document.add(sample_fields(sample));

  const auto reached =
      std::ranges::count_if(grid.least, [](const auto& w) { return w.has_value(); });
  document.passages = {
      Paragraph{
          {fmt::format("{0}. Whole weights from $−{1}$ to {1} reach {2} of the {3} classifiers.",
                       split_in_words(result.split), grid.radius, reached, grid.least.size())}},
      Display{.listing = document.sheet,
              .legend =
                  "Overfitting and penalty are means. An intercept is the first weight." +
                  (sample ? " The most chosen is that of " + sample_in_words(*sample) + "." : "")}};
  if (result.unpenalised_ccv.has_value()) {
    document.passages.emplace_back(Paragraph{{fmt::format(
        "Without a penalty, pessimistic ERM has CCV {}.", rounded(result.unpenalised_ccv))}});
  }
  return document;
}

}  // namespace overfit
