#include <gmock/gmock.h>

#include <locale>
#include <set>
#include <sstream>

#include "exact/quantity_arithmetic.hpp"
#include "io/write/describe.hpp"
#include "io/write/document.hpp"
#include "io/write/markup.hpp"
#include "io/write/summary.hpp"
#include "overfit/families/families.hpp"
#include "overfit/graph/family_graph.hpp"
#include "overfit/io/write.hpp"
#include "support/program.hpp"
#include "support/property.hpp"

namespace overfit {
namespace {

using testing::HasSubstr;

Document table_of(const Datum& value) {
  const Record fields{{{"x"}, value}};
  return {fields, listing_of({fields}), {Display{.listing = listing_of({fields}), .title = "X"}}};
}

TEST(Document, NoFormGivesAWideEnclosureOneNumber) {
  const Quantity wide = between(ratio(38, 1000), ratio(58, 1000));
  EXPECT_THAT(written(table_of(wide), Format::json), HasSubstr(R"("decimal":null)"));
  EXPECT_THAT(written(table_of(wide), Format::csv), HasSubstr("\n,0.0380"));
  const Document promise = table_of(wide.as_guarantee());
  EXPECT_THAT(written(promise, Format::json), HasSubstr(R"("decimal":"0.0580)"));
  EXPECT_THAT(written(promise, Format::csv), HasSubstr("\n0.0580"));
  EXPECT_THAT(written(promise, Format::text), HasSubstr("0.038 to 0.058\n"));
  EXPECT_THAT(written(promise, Format::latex), HasSubstr("$0.038$ to $0.058$"));
}

TEST(Document, NoFormGivesAnEstimateWithoutItsEnds) {
  const Rational level(9, 10);
  const Document seen = table_of(Quantity(Estimate{ratio(1, 4), ratio(1, 5), ratio(1, 2), level}));
  EXPECT_THAT(written(seen, Format::text), HasSubstr("~0.25 (0.2 to 0.5)\n"));
  EXPECT_THAT(written(seen, Format::text), HasSubstr("confidence 0.9."));
  EXPECT_THAT(written(seen, Format::latex), HasSubstr("0.25$ ($0.2$ to $0.5$)"));
  const Document unseen =
      table_of(Quantity(Estimate{0, parse_rational("2e-10"), ratio(1, 2), level}));
  EXPECT_THAT(written(unseen, Format::text), HasSubstr("~(2e-10 to 0.5)\n"));
  EXPECT_THAT(written(unseen, Format::json), HasSubstr(R"("decimal":null)"));
  EXPECT_THAT(written(unseen, Format::csv), HasSubstr("\n,2.0"));
}

TEST(Document, EstimatesThatDifferInOnePartAreWrittenApart) {
  const Rational half(1, 2);
  const std::vector<Quantity> values{Estimate{half, 0, 1, half}, Estimate{half, half, 1, half},
                                     Estimate{half, half, 1, 1}, Estimate{half, 0, 1, half}};
  const std::string together = written({{{{"x"}, list_of(values)}}}, Format::json);
  std::size_t place = 0;
  for (const Quantity& value : values) {
    const std::string alone = written(table_of(value), Format::json);
    const std::size_t start = alone.find(R"({"kind")");
    place = together.find(alone.substr(start, alone.find('}') - start), place + 1);
    ASSERT_NE(place, std::string::npos) << alone;
  }
}

TEST(Document, AWideTableComesInPartsThatRepeatItsKeys) {
  Record row{{{"key"}, "k"}};
  for (const char letter : {'a', 'b', 'c'}) row.push_back({{{letter}}, std::string(35, letter)});
  const std::string text = written({.passages = {Display{listing_of({row})}}}, Format::text);
  EXPECT_THAT(text, testing::MatchesRegex("key +a +b\nk +a+ +b+\n\nkey +c\nk +c+\n"));
}

TEST(Document, EveryCaptionCarriesTheDoubtsButNoFolder) {
  Document document = table_of(1L);
  document.passages.push_back(document.passages.front());
  document.add_notes(
      {Note("a", "mostly 1").as_doubt().about("/home/me/e_1.csv"), Note("b", "noise")}, {});
  const std::string latex = written(document, Format::latex);
  EXPECT_THAT(latex, HasSubstr("\\caption{X. Doubt: e\\_1.csv: mostly 1. Note: noise.}"));
  EXPECT_THAT(latex, HasSubstr("\\caption{X. Doubt: e\\_1.csv: mostly 1.}"));
  EXPECT_THAT(written(document, Format::json), HasSubstr("e_1.csv: mostly 1\""));
}

TEST(Document, EveryJobThatReadsAFileKeepsItsNotesInJson) {
  const auto notes_of = [](const std::string& job) {
    return test::run_shell("overfit " + job + " --format json | grep '^  \"notes\"'").out;
  };
  for (const std::string job : {"graph", "graph --hasse", "capacity", "formula"}) {
    EXPECT_THAT(notes_of(job + " tools/examples/ten_points_matrix.csv --max-errors 1"),
                HasSubstr("left out any"))
        << job;
  }
  for (const std::string job : {"neighbours", "select --levels 1", "gaussian --sigma 1"}) {
    EXPECT_THAT(notes_of(job + " tools/examples/wdbc.csv --features mean_radius --objects 10"),
                HasSubstr("kept 10 of"))
        << job;
  }
}

TEST(Document, ACaptionGivesNoAdviceButOnADoubt) {
  Document document = table_of(1L);
  const Note note = Note("a", "cause").advise("give `correct`");
  document.add_notes({note, note.as_doubt()}, [](const Setting& one) { return "--" + one.field; });
  EXPECT_THAT(written(document, Format::latex),
              HasSubstr("Note: cause. Doubt: cause; give -{}-correct."));
}

TEST(Document, AFamilyAndAGraphKeepTheDoubtsThatWereOverridden) {
  std::string data = "n,x,y\n";
  std::string board = "svm,tree\n1,0\n0,1\n";
  for (int i = 1; i <= 30; ++i) {
    data +=
        std::to_string(i) + "," + std::to_string(i * i % 7) + ".5," + std::to_string(i % 2) + "\n";
    board += "1,1\n";
  }
  const std::string family =
      "overfit family stump --as-is " + test::scratch_file("doubted_data.csv", data);
  EXPECT_THAT(test::run_shell(family).out, testing::StartsWith("# Doubt: "));
  EXPECT_EQ(test::run_shell(family + " | overfit graph -").status, 0);
  const std::string graph = "overfit graph --as-is " + test::scratch_file("doubted.csv", board);
  EXPECT_THAT(test::run_shell(graph + " --format dot").out, testing::StartsWith("// Doubt: "));
  EXPECT_THAT(test::run_shell(graph + " --format graphml").out, HasSubstr("<desc>Doubt: "));
}

TEST(Markup, BecomesEachNotation) {
  const std::string markup = "$R_{ε} ≥ 1×10^{−6}$ for " + named("$λ_1$ <б>");
  EXPECT_EQ(as_plain(markup), "R >= 1e-6 for $λ_1$ <б>");
  EXPECT_EQ(as_latex(markup),
            "$R_{\\varepsilon} \\geq 1\\times10^{-6}$ for \\$$\\lambda$\\_1\\$ \\textless{}"
            "{\\ifdefined\\Umathcode б\\else U+0431\\fi}\\textgreater{}");
  EXPECT_THAT(as_html(markup), HasSubstr("<sup>−6</sup> for <bdi>$λ_1$ &lt;б&gt;</bdi>"));
}

TEST(Summary, AReadableEpsGivesTheSameEvent) {
  test::for_all(20, [] {
    const Split split = test::draw_split(test::draw(2, 90));
    const Analysis analysis = analyze(test::draw_matrix(split.objects(), 1),
                                      {.train = split.train(), .scope = Scope::bounds});
    std::set<Rational> attainable;
    for (long s = 0; s <= split.train(); ++s) {
      for (long c = 0; c <= split.control(); ++c) attainable.insert(split.overfitting(s + c, s));
    }
    for (std::size_t i = 0; i < analysis.curve.size(); ++i) {
      const Rational eps = readable_eps(analysis, i);
      EXPECT_EQ(*attainable.lower_bound(eps), analysis.curve[i].eps);
      EXPECT_LE(eps.get_den(), 1000);
    }
  });
}

struct GermanNumbers : std::numpunct<char> {
  [[nodiscard]] char do_decimal_point() const override { return ','; }
  [[nodiscard]] char do_thousands_sep() const override { return '.'; }
  [[nodiscard]] std::string do_grouping() const override { return "\1"; }
};

TEST(Document, NoFormDependsOnALocale) {
  const ErrorMatrix matrix =
      Model("monotone-chain", Objects{40}, {{"core", 10}, {"length", 20}}).matrix();
  const FamilyGraph graph = family_graph(matrix);
  const Analysis analysis = analyze(matrix, {.bounds = {"sc"}});
  const auto all_forms = [&] {
    std::ostringstream out;
    for (const Format format : {Format::text, Format::json, Format::csv, Format::latex})
      write_analysis(out, analysis, format);
    for (const Format format : {Format::text, Format::json, Format::dot, Format::graphml})
      write_document(out, describe(graph), format);
    write_matrix(out, matrix);
    const Report report = make_report(analysis);
    return out.str() + report.html + report.figures.back().pgfplots;
  };
  const std::string plain = all_forms();
  const std::locale before = std::locale::global({std::locale::classic(), new GermanNumbers});
  const std::string german = all_forms();
  std::locale::global(before);
  EXPECT_EQ(german, plain);
}

}  // namespace
}  // namespace overfit
