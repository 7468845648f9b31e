#include <fmt/core.h>

#include <algorithm>

#include "analysis/losses.hpp"
#include "io/report/bars.hpp"
#include "io/report/figures.hpp"

namespace overfit::report {

std::optional<Figure> chosen_figure(const Analysis& analysis) {
  const ErrorMatrix& matrix = analysis.matrix;
  const auto is_chosen = [](const Quantity& q) { return share_shown(q) > 0; };
  const std::size_t ever_chosen = std::ranges::count_if(analysis.chosen, is_chosen);
  if (ever_chosen == 0) return std::nullopt;
  std::vector<std::size_t> ranked = most_chosen_columns(analysis, 10);
  ranked.resize(std::min(ever_chosen, ranked.size()));

  std::vector<std::string> names;
  names.reserve(ranked.size());
  for (const std::size_t a : ranked) names.push_back(matrix.name(a));
  const std::vector<Label> labels = name_labels(names, 260);

  std::vector<Bar> bars;
  Table table{.headings = {{"rank"}, {"classifier"}, {"errors"}, {"probability"}, {"name"}}};
  for (const std::size_t a : ranked) {
    const Quantity& q = analysis.chosen[a];
    bars.push_back({labels[bars.size()], q,
                    formula(fmt::format("{} ($m$ = {})", typeset_value(q), matrix.errors(a))),
                    colour::orange});
    table.rows.push_back(
        {std::ssize(bars), static_cast<long>(a + 1), matrix.errors(a), q, matrix.name(a)});
  }

  const std::string_view remark = choices_remark(analysis);
  return Figure{
      "chosen",
      fmt::format("The classifiers that learning chooses most often, with their errors m on all "
                  "objects. {} {} of {}.{}",
                  remark == "estimate"
                      ? "In the sample it chose"
                      : (remark.empty() ? "It can choose" : "It can choose at least"),
                  grouped(ever_chosen), counted(matrix.classifiers(), "classifier"),
                  interval_sentence(analysis, "Whiskers")),
      bar_chart(bars, BarScale::linear, "probability $q$($a$) of being chosen",
                "The classifiers chosen most often"),
      csv_of(table)};
}

}  // namespace overfit::report
