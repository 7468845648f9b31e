#include <algorithm>
#include <map>

#include <fmt/core.h>
#include "analysis/functional.hpp"
#include "analysis/quantities.hpp"
#include "io/report/bars.hpp"
#include "io/report/figures.hpp"

namespace overfit::report {

Figure profile_figure(const Analysis& analysis) {
  const ErrorMatrix& matrix = analysis.matrix;
  std::map<long, long> layers;
  for (std::size_t a = 0; a < matrix.classifiers(); ++a) ++layers[matrix.errors(a)];
  std::vector<Quantity> shares;
  if (has_choices(analysis)) {
    shares = Functional::overfitting(analysis).choices(
        layers.rbegin()->first + 1, [&](std::size_t a) { return matrix.errors(a); });
  }

  Table table{.headings = {{"errors"}, {"classifiers"}}};
  if (has_choices(analysis)) table.headings.push_back({"probability"});
  std::vector<Column> sizes;
  std::vector<Column> chosen;
  for (const auto& [errors, classifiers] : layers) {
    sizes.push_back({errors, linear_reading(Rational(classifiers)), colour::sky});
    table.rows.push_back({errors, classifiers});
    if (!has_choices(analysis)) continue;
    chosen.push_back({errors, linear_reading(shares[errors]), colour::orange});
    table.rows.back().emplace_back(shares[errors]);
  }

  const auto least = static_cast<double>(layers.begin()->first);
  const auto most = static_cast<double>(layers.rbegin()->first);
  const double margin = std::max(0.8, 0.04 * (most - least));
  Scale errors = whole_scale(least - margin, most + margin, most < 10'000 ? 6 : 3);
  std::erase_if(errors.ticks, [](const Tick& tick) { return tick.value < 0; });

  constexpr double height = 240;
  const double middle = has_choices(analysis) ? figure_width / 2 : figure_width;
  const char* const x_title = "errors $m$ on all objects";
  Svg svg;
  draw_columns(svg,
               Axes(svg, {0, 0, middle, height}, errors, whole_scale(0, top_of(sizes), 6), x_title,
                    "classifiers"),
               sizes);
  std::string caption = "The splitting profile: how many classifiers make m errors.";
  if (has_choices(analysis)) {
    const std::string_view remark = choices_remark(analysis);
    draw_columns(
        svg,
        Axes(svg, {middle + 6, 0, figure_width, height}, errors, linear_scale(0, top_of(chosen), 6),
             x_title,
             remark.empty() ? "sum of $q$($a$)" : fmt::format("sum of $q$($a$) ({})", remark)),
        chosen);
    caption += " Beside it, the probability that learning chooses one of them." +
               interval_sentence(analysis, "Whiskers");
  }
  return {"profile", caption, svg.finish(figure_width, height, "The splitting profile"),
          csv_of(table)};
}

}  // namespace overfit::report
