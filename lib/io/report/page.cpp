#include <fmt/core.h>

#include <algorithm>
#include "core/parallel.hpp"
#include "io/report/figures.hpp"
#include "io/report/fractions.hpp"
#include "io/report/summary.hpp"
#include "io/save.hpp"
#include "overfit/core/version.hpp"
#include "overfit/exact/error.hpp"
#include "overfit/io/report.hpp"

namespace overfit::report {
namespace {

constexpr std::string_view page_style = R"(
body { max-width: 720px; margin: 2.5em auto; padding: 0 16px; background: #fff; color: #111;
  font: 16px/1.45 Georgia, 'Liberation Serif', serif; overflow-wrap: anywhere; }
h1 { font-size: 1.6em; line-height: 1.2; margin: 0 0 .7em; }
h1 bdi { display: block; font-size: .65em; font-weight: normal; margin-top: .3em; color: #555; }
h2 { font-size: 1.15em; margin: 1.8em 0 .4em; break-after: avoid; }
sub, sup { line-height: 0; }
.answer { font-size: 1.08em; }
.note, footer { font-size: .88em; color: #555; }
figure { margin: 1.8em 0; break-inside: avoid; }
figure svg { display: block; width: 100%; height: auto; }
#paper svg { max-width: 400px; margin: auto; }
figcaption { font-size: .88em; margin-top: .5em; }
details, footer { margin: 1em 0; }
summary { cursor: pointer; break-after: avoid; }
table { width: 100%; table-layout: fixed; border-collapse: collapse; margin-top: .5em;
  font: 13px/1.3 Helvetica, Arial, 'Liberation Sans', sans-serif; border-block: 1px solid #111; }
thead th { border-bottom: 1px solid #111; font-weight: bold; }
th, td { padding: 4px 6px; text-align: right; vertical-align: top; font-weight: normal; }
th:first-child { width: 4.5em; text-align: left; }
tr { break-inside: avoid; }
tr + tr { border-top: 1px solid #e4e4e4; }
small { display: block; font-size: 10.5px; color: #555; }
@page { margin: 18mm; }
@media print {
  body { max-width: 165mm; margin: 0 auto; padding: 0; font-size: 10.5pt; }
  figure { margin: 1.2em 0; }
  details:not([open]) summary::after { content: ": open it on the screen to print it."; }
}
)";

void check_is_whole(const Analysis& analysis) {
  bool whole = !analysis.curve.empty() && analysis.chosen.size() == analysis.matrix.classifiers();
  for (const CombinatorialBound& bound : analysis.bounds) {
    whole = whole && (!bound.skipped.empty() ||
                      std::max({bound.values.size(), bound.enclosures.size(),
                                bound.user_values.size()}) == analysis.curve.size());
  }
  if (!whole)
    throw InputError(Note("partial_analysis", "a report needs an analysis as analyze returns it"));
}

std::vector<Figure> figures_of(const Analysis& analysis, const Curves& curves,
                               const RunControl& run) {
  std::vector<Figure> figures;
  const auto add = [&](std::optional<Figure> figure) {
    constexpr double most_figures = 9;
    if (figure) figures.push_back(std::move(*figure));
    report_progress(run, "drawing", static_cast<double>(figures.size()) / most_figures);
  };
  add(ladder_figure(analysis, curves));
  add(factors_figure(analysis));
  add(bounds_figure(analysis, curves));
  add(guarantees_figure(analysis));
  add(profile_figure(analysis));
  add(chosen_figure(analysis));
  add(graph_figure(analysis, run));
  add(matrix_figure(analysis.matrix, run));
  add(paper_figure(analysis, curves));
  return figures;
}

std::string page_head(const std::string& title) {
  const std::string name = escape_xml(title);
  return fmt::format(
      R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>How likely is overfitting?{}{}</title>
<style>{}</style>
</head>
<body>
<h1>How likely is overfitting? <bdi>{}</bdi></h1>
)",
      title.empty() ? "" : " ", name, page_style, name);
}

}  // namespace
}  // namespace overfit::report

namespace overfit {

Report make_report(const Analysis& analysis, const ReportOptions& options) {
  report::check_is_whole(analysis);
  const report::Curves curves = report::curves_of(analysis, options.run);
  Report page{report::page_head(options.title) + report::summary_html(analysis),
              report::figures_of(analysis, curves, options.run)};
  for (const std::string& note : options.input_notes) {
    page.html += fmt::format("<p class=\"note\">Input: {}.</p>\n", report::escape_xml(note));
  }
  long number = 0;
  for (const Figure& figure : page.figures) {
    page.html += fmt::format(
        "<figure id=\"{}\">\n{}<figcaption><b>Figure {}.</b> {}</figcaption></figure>\n",
        figure.name, figure.svg, ++number, report::escape_xml(figure.caption));
  }
  page.html += report::fractions_html(curves, options.run);
  page.html += fmt::format("<footer>Made by overfit {}.</footer>\n</body>\n</html>\n", version());
  page.html = sealed_page(std::move(page.html));
  return page;
}

}  // namespace overfit
