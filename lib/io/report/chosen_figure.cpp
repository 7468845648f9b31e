#include <fmt/core.h>

#include <algorithm>

#include "analysis/losses.hpp"
#include "io/report/bars.hpp"
#include "io/report/figures.hpp"

namespace overfit::report {

std::optional<Figure> chosen_figure(const Analysis& analysis) {
  if (!analysis.law) return std::nullopt;
  const ErrorMatrix& matrix = analysis.matrix;
  std::vector<std::pair<Rational, std::size_t>> ranked;
  for (std::size_t a = 0; a < matrix.classifiers(); ++a) {
    const Rational q = representative(analysis.chosen[a]);
    if (q > 0) ranked.emplace_back(-q, a);
  }
  const std::size_t ever_chosen = ranked.size();
  std::ranges::sort(ranked);
  ranked.resize(std::min<std::size_t>(ever_chosen, 10));

  std::vector<std::string> names;
  names.reserve(ranked.size());
  for (const auto& [order, a] : ranked) names.push_back(matrix.name(a));
  const std::vector<Label> labels = name_labels(names, 260);

  std::vector<Bar> bars;
  Table table{.headings = {{"rank"}, {"classifier"}, {"errors"}, {"probability"}, {"name"}}};
  for (const auto& [order, a] : ranked) {
    const Quantity& q = analysis.chosen[a];
    bars.push_back({labels[bars.size()], q,
                    formula(fmt::format("{} ($m$ = {})", typeset_value(q), matrix.errors(a))),
                    colour::orange});
    table.rows.push_back(
        {std::ssize(bars), static_cast<long>(a + 1), matrix.errors(a), q, matrix.name(a)});
  }

  return Figure{
      "chosen",
      fmt::format("The classifiers that learning chooses most often, with their errors m on all "
                  "objects. {} {} of {}.{}",
                  is_sampled(analysis) ? "In the sample it chose" : "It can choose",
                  grouped(ever_chosen), counted(matrix.classifiers(), "classifier"),
                  interval_sentence(analysis, "Whiskers")),
      bar_chart(bars, BarScale::linear, "probability $q$($a$) of being chosen",
                "The classifiers chosen most often"),
      csv_of(table)};
}

}  // namespace overfit::report
