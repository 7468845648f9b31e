#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>
#include <sstream>

#include "io/report/curves.hpp"
#include "io/report/layered_layout.hpp"
#include "io/write/markup.hpp"
#include "overfit/families/families.hpp"
#include "overfit/io/write.hpp"
#include "overfit/jobs/jobs.hpp"
#include "support/expect_error.hpp"
#include "support/program.hpp"
#include "support/property.hpp"

namespace overfit {
namespace {

using testing::HasSubstr;
using testing::Not;
using CsvRows = std::vector<std::vector<std::string>>;

Figure figure_named(const std::vector<Figure>& figures, const std::string& name) {
  const auto found = std::ranges::find(figures, name, &Figure::name);
  return found == figures.end() ? Figure{} : *found;
}

/// The named columns of a figure's data, which must have no quoted comma.
CsvRows csv_columns(const Figure& figure, const std::vector<std::string>& keys) {
  std::istringstream lines(figure.csv);
  std::vector<std::string> header;
  CsvRows rows;
  for (std::string line; std::getline(lines, line);) {
    std::vector<std::string> cells;
    std::istringstream in(line + ",");
    for (std::string cell; std::getline(in, cell, ',');) cells.push_back(cell);
    if (header.empty()) {
      header = cells;
      continue;
    }
    rows.emplace_back();
    for (const std::string& key : keys) {
      rows.back().push_back(cells.at(std::ranges::find(header, key) - header.begin()));
    }
  }
  return rows;
}

std::vector<std::string> figure_names(const Report& report) {
  std::vector<std::string> names;
  names.reserve(report.figures.size());
  for (const Figure& figure : report.figures) names.push_back(figure.name);
  return names;
}

using Corners = std::vector<std::vector<std::pair<double, double>>>;

/// The lines of a curve in a frame from eps = -1 to 1, and from 0.01 to 1.
Corners lines_of(const report::Trace& trace) {
  report::Panel panel{{-1, 1}, {-2, 0}, 1, {trace}};
  report::cut_to_frame(panel);
  Corners lines;
  for (const report::Line& line : panel.traces[0].lines) {
    lines.emplace_back();
    for (const auto& [x, y] : line) {
      const std::pair corner(x, std::round(100 * std::pow(10, y)) / 100);
      if (lines.back().empty() || lines.back().back() != corner) lines.back().push_back(corner);
    }
  }
  return lines;
}

TEST(Report, AnswersTheQuestionAndHoldsTheFractions) {
  const Report report = make_report(analyze(ten_points_matrix(), {.eps = {ratio(2, 5)}}));
  EXPECT_THAT(report.html, HasSubstr("<i>ε</i>&nbsp;=&nbsp;0.4 with probability 0.8651."));
  EXPECT_THAT(report.html, HasSubstr("loses most is adding up overlapping events"));
  EXPECT_THAT(report.html, HasSubstr("109/<wbr>126"));
  EXPECT_THAT(report.html, HasSubstr("by the <bdi>pessimistic</bdi> rule"));
  EXPECT_THAT(figure_names(report),
              testing::ElementsAre("ladder", "factors", "profile", "chosen", "graph", "matrix"));
  for (const Figure& figure : report.figures) EXPECT_THAT(report.html, HasSubstr(figure.svg));
  for (const char* outside : {"<script", "href", "src=", "url(", "@import"}) {
    EXPECT_THAT(report.html, Not(HasSubstr(outside)));
  }
}

TEST(Report, AStepHoldsUpToItsEpsAndNotFromIt) {
  // delta is -1 or 1, so R is 1/2 on (-1, 1], and 1 at -1.
  const Analysis analysis = analyze(ErrorMatrix::from_columns({"10"}), {.eps = {-1}});
  const FineCurve fine = fine_curve(analysis);
  const report::Curves curves(analysis, fine);
  EXPECT_EQ(lines_of(curves.trace(curves.rungs().front())),
            Corners({{{-1, 1}, {-1, 0.5}, {0, 0.5}, {1, 0.5}}}));
}

TEST(Report, ALineThatLeavesTheWindowComesBack) {
  const report::Reading tenth = report::log_reading(ratio(1, 10));
  const std::vector<report::Placed> values{
      {0, tenth}, {0.25, tenth}, {0.5, report::log_reading(Rational(-3))}, {1, tenth}};
  EXPECT_EQ(lines_of(report::trace_through(values, "", {}, report::Joining::steps)),
            Corners({{{0, 0.1}, {0.25, 0.1}, {0.25, 0.01}}, {{0.5, 0.01}, {0.5, 0.1}, {1, 0.1}}}));
}

TEST(Report, ALineRunsThroughAThinRangeAndStopsAtAWideOne) {
  const auto lines_with = [](const Rational& upper) {
    const report::Reading one = report::linear_reading(Rational(1));
    const report::Reading range = report::linear_reading(Estimate{0, 1, upper, ratio(9, 10)});
    return report::trace_through({{0, one}, {1, range}, {2, one}}, "", {}, report::Joining::smooth)
        .lines;
  };
  ASSERT_EQ(lines_with(ratio(5, 4)).size(), 1);
  EXPECT_EQ(lines_with(ratio(5, 4))[0].at(1).y, 1.125);
  EXPECT_EQ(lines_with(2).size(), 2);
}

TEST(Report, TheLadderHasEveryStepOfTheLawWhateverEpsWereAskedFor) {
  test::for_all(15, [] {
    const long objects = test::draw(2, 8);
    const AnalysisOptions options{
        .train = test::draw_split(objects).train(),
        .eps = {ratio(test::draw(-12, 12), 10), ratio(test::draw(-12, 12), 10)}};
    const Analysis analysis = analyze(test::draw_matrix(objects, 6), options);
    const Report report = make_report(analysis);
    const CsvRows rows = csv_columns(report.figures[0], {"eps_exact", "overfitting_exact"});
    for (long i = 0; i <= 60; ++i) {
      const Rational eps = ratio(i, 60);
      const auto step =
          std::ranges::find_if(rows, [&](const auto& row) { return Rational(row[0]) >= eps; });
      ASSERT_NE(step, rows.end());
      EXPECT_EQ(Rational((*step)[1]), analysis.known.law->overfitting_probability(eps));
    }
    for (const Figure& figure : report.figures) {
      EXPECT_THAT(figure.svg, Not(testing::ContainsRegex("nan|inf")));
    }
  });
}

TEST(Report, ABoundWithMissingStepsIsDrawnOnItsSafeSide) {
  // It is 1 at 16 points below eps = 1/2, and 1/10 at 1. Fewer points would only be marked.
  std::vector<report::Placed> values(report::few_points + 1, {1, {-1, -1, -1}, 1});
  for (int i = 0; i < report::few_points; ++i) values[i] = {i / 32.0, {}, i / 32.0};
  const auto last_turn = [&](report::Joining joining) {
    return lines_of(report::trace_through(values, "", {}, joining)).at(0).rbegin()[1];
  };
  EXPECT_EQ(last_turn(report::Joining::held_right), std::pair(1.0, 1.0));
  EXPECT_EQ(last_turn(report::Joining::held_left), std::pair(15.0 / 32, 0.1));

  const Analysis analysis =
      analyze(ten_points_matrix(), {.eps = {ratio(3, 10), ratio(7, 10)}, .bounds = {"sc", "kat"}});
  const FineCurve fine = fine_curve(analysis);
  const report::Curves few(analysis, fine);
  EXPECT_EQ(few.bounds().at(0).joining, report::Joining::held_right);
  EXPECT_EQ(few.bounds().at(1).joining, report::Joining::held_left);
  EXPECT_EQ(few.trace(few.bounds()[0]).pen.width, 0);
}

TEST(Report, ABoundIsHeldOnlyAcrossTheStepsThatItLacks) {
  // Delta is a multiple of 1/20, and the bound falls at each. 10/20 is left out.
  const auto matrix = ErrorMatrix::from_columns(
      {std::string(20, '1') + std::string(20, '0'), std::string(19, '1') + std::string(21, '0')});
  AnalysisOptions options{.scope = Scope::bounds, .bounds = {"sc"}};
  for (long i = 0; i <= 20; ++i) {
    if (i != 10) options.eps.push_back(ratio(i, 20));
  }
  const Analysis analysis = analyze(matrix, options);
  const FineCurve fine = fine_curve(analysis);
  const report::Curves curves(analysis, fine);
  const report::Line line = curves.trace(curves.bounds().at(0)).lines.at(0);
  std::set<long> drops;
  for (std::size_t i = 1; i < line.size(); ++i) {
    if (line[i].y < line[i - 1].y) drops.insert(std::lround(20 * line[i].x));
  }
  EXPECT_THAT(drops, testing::AllOf(testing::Contains(10), Not(testing::Contains(9))));
}

TEST(Report, OpensWithTheFamilyAHeadlineAndTheLadderAndEndsWithTheNotes) {
  AnalysisOptions options{.train = 11};
  options.input_notes = {Note("test", "the labels may be reversed").as_doubt()};
  const Report report = make_report(
      analyze(ErrorMatrix::from_columns({"111111111000000000000000", "000001111111110000000000"}),
              options),
      {.family = "two by hand"});
  EXPECT_THAT(report.html, testing::ContainsRegex(
                               "two by hand.*class=\"answer\">[^/]*</i>&nbsp;=&nbsp;0\\.[0-9]{1,3} "
                               "with probability [0-9.]+</p>.*id=\"ladder\".*>splitting .*"
                               "<h2>Notes</h2>.*Doubt: <bdi>the labels may be reversed"));
  EXPECT_THAT(report.figures[0].svg, HasSubstr(">similarity "));
  for (const Figure& figure : report.figures)
    EXPECT_THAT(figure.caption, testing::EndsWith("Doubt: the labels may be reversed."));
}

TEST(Report, ThePapersFigureKeepsToTheAskedEpsAndGivesTheRatios) {
  const Analysis analysis =
      analyze(ten_points_matrix(), {.eps = {ratio(3, 5), ratio(4, 5)}, .bounds = {"sc"}});
  const Figure paper = figure_named(make_report(analysis).figures, "paper");
  const CsvRows rows = csv_columns(paper, {"eps_exact", "sc_ratio_exact"});
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[1], std::vector<std::string>({"4/5", "65/62"}));
  EXPECT_THAT(paper.svg, HasSubstr("bound / truth"));
  EXPECT_THAT(paper.pgfplots, HasSubstr("xmin=0.592, xmax=0.808"));
  EXPECT_THAT(paper.table, HasSubstr("$0.2579$ & $1.048$"));
}

TEST(Report, AGuaranteeIsRoundedUp) {
  // Delta is 1/3 or -1/3, so 0.333 is exceeded half of the time.
  Analysis analysis = analyze(ErrorMatrix::from_columns({"100000"}));
  analysis.guarantees = invert_ladder(analysis, ratio(1, 20), Prior::uniform(analysis.matrix));
  const std::string svg = figure_named(make_report(analysis).figures, "guarantees").svg;
  EXPECT_THAT(svg, HasSubstr(">0.334<"));
  EXPECT_THAT(svg, Not(HasSubstr(">0.333<")));
}

TEST(Report, ShortenedNamesStayDistinct) {
  test::for_all(50, [] {
    std::set<std::string> names;
    for (long i = test::draw(1, 8); i > 0; --i) {
      std::string name(30, 'a');
      for (long j = 0; j < 2; ++j) name[test::draw(0, 29)] = "b1-"[test::draw(0, 2)];
      names.insert(name);
    }
    const auto room = static_cast<double>(test::draw(60, 200));
    std::set<std::string> shown;
    for (const auto& label : report::name_labels({names.begin(), names.end()}, room)) {
      EXPECT_LE(report::width_in_pixels(label.text), room + 1e-6);
      shown.insert(as_plain(label.text));
    }
    EXPECT_EQ(shown.size(), names.size());
  });
}

TEST(Report, LeavesOutWhatTheAnalysisLacks) {
  const Report bounds =
      make_report(analyze(ten_points_matrix(), {.scope = Scope::bounds, .bounds = {"sc"}}));
  EXPECT_THAT(figure_names(bounds), testing::ElementsAre("ladder", "factors", "bounds", "profile",
                                                         "graph", "matrix", "paper"));
  EXPECT_THAT(bounds.html, HasSubstr("were not counted"));
  EXPECT_THAT(bounds.figures[0].csv, testing::StartsWith("eps,union,vc,exponential,"));
  EXPECT_THAT(bounds.figures[2].csv, testing::StartsWith("eps,union,sc,"));

  const Report never = make_report(analyze(ErrorMatrix::from_columns({"0000"}), {.eps = {1}}));
  EXPECT_THAT(never.html, HasSubstr("No classifier can overfit"));
  EXPECT_EQ(figure_named(never.figures, "factors").svg, "");

  Analysis broken = analyze(ten_points_matrix());
  broken.chosen.clear();
  EXPECT_ERROR(InputError, make_report(broken), "as analyze returns it");
}

TEST(Report, TheFactorsMultiplyToTheWholeOverstatement) {
  const Report report = make_report(analyze(ten_points_matrix()));
  const CsvRows rows = csv_columns(figure_named(report.figures, "factors"), {"factor"});
  ASSERT_EQ(rows.size(), 5U);
  double product = 1;
  for (std::size_t i = 0; i < 4; ++i) product *= std::stod(rows[i][0]);
  EXPECT_NEAR(product / std::stod(rows[4][0]), 1, 1e-12);
}

TEST(Report, MarksEstimates) {
  AnalysisOptions options;
  options.counting.engine = Engine::sample;
  options.counting.sampling.samples = 200;
  const Report report = make_report(analyze(ten_points_matrix(), options));
  EXPECT_THAT(report.html, HasSubstr("estimated from 200 samples"));
  EXPECT_THAT(report.figures[0].svg, HasSubstr("(estimate)"));
  EXPECT_THAT(report.figures[0].svg, HasSubstr("fill-opacity=\"0.2\""));
  EXPECT_THAT(report.figures[0].csv, HasSubstr("overfitting_lower,overfitting_upper"));
  EXPECT_THAT(figure_named(report.figures, "profile").csv, HasSubstr("probability_upper"));
}

TEST(Report, DrawsValuesBelowTheRangeOfADouble) {
  const auto half_wrong =
      ErrorMatrix::from_columns({std::string(700, '1') + std::string(700, '0')});
  const Report report = make_report(analyze(half_wrong, {.eps = {1}, .scope = Scope::bounds}));
  // 1 / C(1400, 700) is 1.695e-420.
  EXPECT_THAT(report.html, HasSubstr("1.695×10<sup>−420</sup>"));
  EXPECT_THAT(report.html, HasSubstr("</sup></small>"));
  EXPECT_THAT(report.figures[0].svg, HasSubstr(">−400<"));
  EXPECT_NEAR(report::log_reading(ratio(1, Split(Train{700}, Control{700}).partitions())).value,
              -419.7708, 1e-3);
  EXPECT_NEAR(report::log_reading(exp(Enclosure(-1'000'000'000'000))).value, -434294481903.25,
              0.01);
}

TEST(Report, ALargeGraphShowsItsLowestLayersAndSaysSo) {
  std::vector<std::string> columns;
  for (unsigned word = 0; word < 512; ++word) {
    columns.emplace_back();
    for (unsigned bit = 0; bit < 9; ++bit) columns.back() += "01"[word >> bit & 1U];
  }
  const Report report = make_report(analyze(ErrorMatrix::from_columns(columns), {.train = 1}));
  const Figure graph = figure_named(report.figures, "graph");
  EXPECT_THAT(graph.svg, HasSubstr("Only the lowest 3 layers: 46 of 512 classifiers."));
  const CsvRows rows = csv_columns(graph, {"dy"});
  EXPECT_EQ(std::ranges::count(rows, std::vector<std::string>{"1"}), 9 + 2 * 36);

  long errors = 0;
  long entries = 0;
  for (const auto& cell : csv_columns(report.figures.back(), {"errors", "entries"})) {
    errors += std::stol(cell[0]);
    entries += std::stol(cell[1]);
  }
  EXPECT_EQ(entries, 9 * 512);
  EXPECT_EQ(errors, 9 * 256);
}

long crossings_by_pairs(const report::Layers& layers, const FamilyGraph& graph) {
  std::vector<long> x(graph.vertices.size());
  for (const auto& layer : layers) {
    for (long i = 0; i < std::ssize(layer); ++i) x[layer[i]] = i;
  }
  long count = 0;
  for (const GraphEdge& a : graph.edges) {
    for (const GraphEdge& b : graph.edges) {
      const bool level = graph.vertices[a.from].errors == graph.vertices[b.from].errors;
      if (level && x[a.from] < x[b.from] && x[a.to] > x[b.to]) ++count;
    }
  }
  return count;
}

TEST(Report, TheLayoutKeepsTheLayersAndRemovesMostCrossings) {
  const FamilyGraph graph = family_graph(ten_points_matrix());
  report::Layers layers(11);
  for (std::size_t a = 0; a < graph.vertices.size(); ++a) {
    layers[graph.vertices[a].errors].push_back(a);
  }
  report::Layers better = report::untangled(layers, graph.edges);
  const long crossings = crossings_by_pairs(better, graph);
  EXPECT_LT(2 * crossings, crossings_by_pairs(layers, graph));
  for (std::size_t m = 0; m < layers.size(); ++m) {
    EXPECT_TRUE(std::ranges::is_permutation(layers[m], better[m]));
    for (std::size_t i = 1; i < better[m].size(); ++i) {
      std::swap(better[m][i - 1], better[m][i]);
      EXPECT_GE(crossings_by_pairs(better, graph), crossings);
      std::swap(better[m][i - 1], better[m][i]);
    }
  }
}

/// The figures "mass" and "band".
std::vector<Figure> tail_figures(Split split, long errors, const Rational& coverage,
                                 const RunControl& run = {}) {
  jobs::TailRequest request;
  request.run = run;
  request.objects = split.objects();
  request.train = split.train();
  request.errors = errors;
  request.at = 0;
  request.coverage = coverage;
  return jobs::run(request)->figures;
}

TEST(Report, StopsWhenAskedTo) {
  StopSource source;
  source.request_stop();
  const RunControl stopped{.stop = source.get_token()};
  EXPECT_ERROR(Interrupted, make_report(analyze(ten_points_matrix()), {.run = stopped}), "");
  EXPECT_ERROR(Interrupted, tail_figures({Train{5}, Control{5}}, 3, ratio(1, 2), stopped), "");
}

TEST(Report, AFigureCannotNameAFileOutsideItsFolder) {
  const std::string folder = test::scratch_path("named_figures");
  EXPECT_ERROR(InputError, save_figures({{.name = "../up"}}, folder), "'../up'");
  const std::filesystem::path mine = test::scratch_file("mine.csv", "x\n");
  EXPECT_ERROR(InputError, save_figures({{.name = "mine"}}, mine.parent_path()), "force");
  EXPECT_FALSE(std::filesystem::exists(test::scratch_path("mine.svg")));
  EXPECT_ERROR(InputError, save_report({}, mine), "force");
  EXPECT_EQ(test::read_file(mine), "x\n");
  EXPECT_FALSE(std::filesystem::exists(folder));
}

/// "least" and "most" of the band at m, by adding up the counts from each end.
std::vector<std::string> band_by_sums(Split split, unsigned long m, const Rational& coverage) {
  const auto choose = [](unsigned long n, unsigned long j) {
    Integer value;
    mpz_bin_uiui(value.get_mpz_t(), n, j);
    return value;
  };
  const Rational allowed = (1 - coverage) / 2 * choose(split.objects(), split.train());
  const auto edge = [&](long s, long step) {
    for (Integer sum;; s += step) {
      sum += choose(m, s) * choose(split.objects() - m, split.train() - s);
      if (sum > allowed) return std::to_string(s);
    }
  };
  return {std::to_string(m), edge(0, 1), edge(split.train(), -1)};
}

void expect_band_by_sums(Split split, const Rational& coverage) {
  const CsvRows rows =
      csv_columns(tail_figures(split, 1, coverage)[1], {"errors", "least", "most"});
  EXPECT_GT(std::ssize(rows), std::min(split.objects(), 200L));
  for (const auto& row : rows) EXPECT_EQ(row, band_by_sums(split, std::stoul(row[0]), coverage));
}

TEST(TailFigures, TheBandIsTheNarrowestThatLeavesLittleOnEachSide) {
  test::for_all(30, [] {
    expect_band_by_sums(test::draw_split(test::draw(2, 20)), ratio(test::draw(1, 59), 60));
  });
  expect_band_by_sums({Train{2}, Control{2}}, ratio(2, 3));  // Each tail is just 1/6 at m = 2.
  expect_band_by_sums({Train{60}, Control{650}}, ratio(99, 100));  // Not every m is drawn.
}

TEST(TailFigures, RefusesWhatCannotBeDrawn) {
  const Split split(Train{5}, Control{5});
  EXPECT_ERROR(InputError, tail_figures(split, 11, ratio(1, 2)), "11 errors");
  EXPECT_ERROR(InputError, tail_figures(split, 1, 1), "coverage of 1");
  EXPECT_ERROR(LimitError, tail_figures({Train{5}, Control{20'000}}, 1, ratio(1, 2)),
               "20005 objects");
}

}  // namespace
}  // namespace overfit
