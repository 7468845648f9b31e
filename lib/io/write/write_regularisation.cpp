#include "overfit/io/write_regularisation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ostream>

#include "io/write/json.hpp"
#include "io/write/number_text.hpp"
#include "io/write/occam_parts.hpp"
#include "io/write/paragraph.hpp"

namespace overfit {
namespace {

bool has_intercept(const WeightGrid& grid, const LinearClassifier& classifier) {
  return grid.dimension > std::ssize(classifier.weights);
}

/// The intercept first, if there is one.
std::vector<long> grid_weights(const WeightGrid& grid, std::size_t column) {
  const LinearClassifier& classifier = *grid.least[column];
  std::vector<long> weights;
  if (has_intercept(grid, classifier)) weights.push_back(classifier.intercept.get_si());
  for (const Integer& weight : classifier.weights) weights.push_back(weight.get_si());
  return weights;
}

Json regularisation_json(const Regularisation& result, LongLists& lists) {
  const WeightGrid& grid = result.grid;
  Json json = {{"format", json_format_version},
               {"objects", result.split.objects()},
               {"train", result.split.train()},
               {"classifiers", grid.matrix.classifiers()},
               {"radius", grid.radius},
               {"dimension", grid.dimension},
               {"unpenalised_ccv", as_json(result.unpenalised_ccv)},
               {"notes", note_texts(result.notes)},
               {"columns", Json::array()},
               {"results", Json::array()}};
  add_sampling(json, result.results.empty() ? Provenance() : result.results.front().provenance);
  for (std::size_t a = 0; a < grid.least.size(); ++a) {
    json["columns"].push_back({{"name", grid.matrix.name(a)},
                               {"errors", grid.matrix.errors(a)},
                               {"weights", grid.least[a] ? Json(grid_weights(grid, a)) : Json()}});
  }
  for (const SigmaResult& row : result.results) {
    const Json chosen =
        lists.list(row.chosen.size(), [&](std::size_t a) { return as_json(row.chosen[a]); });
    json["results"].push_back({{"sigma", as_json(row.sigma)},
                               {"ccv", as_json(row.ccv)},
                               {"mean_overfitting", as_json(row.mean_overfitting)},
                               {"most_chosen", grid.matrix.name(row.most_chosen)},
                               {"chosen", chosen},
                               {"occam", occam_json(row.occam, grid.matrix, lists)}});
  }
  return json;
}

Table sigma_table(const Regularisation& result) {
  Table table{.headings = {{"sigma", "", "$\\sigma$"},
                           {"most_chosen", "most chosen"},
                           {"weights"},
                           {"errors"},
                           {"probability", "q", "$q$"},
                           {"ccv", "CCV"},
                           {"mean_overfitting", "overfitting"},
                           {"mean_penalty", "penalty"}}};
  const ErrorMatrix& matrix = result.grid.matrix;
  for (const SigmaResult& row : result.results) {
    const std::size_t a = row.most_chosen;
    table.rows.push_back({Unrounded{row.sigma}, matrix.name(a),
                          fmt::format("({})", fmt::join(grid_weights(result.grid, a), " ")),
                          matrix.errors(a), row.chosen[a], row.ccv, row.mean_overfitting,
                          row.occam.mean_penalty});
  }
  return table;
}

}  // namespace

void write_regularisation(std::ostream& out, const Regularisation& result, Format format) {
  LongLists lists;
  if (format == Format::json) return write_json(out, regularisation_json(result, lists), lists);
  if (format == Format::csv || format == Format::latex) {
    return write_table(out, sigma_table(result), format);
  }
  if (format != Format::text) refuse_format(format, "a comparison of sigmas");
  const WeightGrid& grid = result.grid;
  write_paragraph(
      out,
      fmt::format("L = {} objects ({} train, {} control). Whole weights from -{} to {} reach {} "
                  "of the {} classifiers.",
                  result.split.objects(), result.split.train(), result.split.control(), grid.radius,
                  grid.radius,
                  std::ranges::count_if(grid.least, [](const auto& w) { return w.has_value(); }),
                  grid.least.size()));
  out << '\n';
  write_table(out, sigma_table(result), format);
  out << "Overfitting and penalty are means. An intercept is the first weight.\n";
  if (result.unpenalised_ccv.has_value()) {
    out << fmt::format("Without a penalty, pessimistic ERM has CCV {}.\n",
                       rounded_text(result.unpenalised_ccv));
  }
}

}  // namespace overfit
