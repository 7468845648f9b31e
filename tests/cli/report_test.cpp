#include <gmock/gmock.h>

#include <filesystem>

#include "support/program.hpp"

namespace overfit::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(ReportCommand, WritesThePageAndTwoFilesForEachFigure) {
  const std::string folder = scratch_path("report/new");
  const Finished run = run_shell("overfit report tools/examples/ten_points_matrix.csv --figures " +
                                 folder + " --output " + folder + "/page.html && ls " + folder);
  EXPECT_EQ(run.out,
            "chosen.csv\nchosen.svg\nfactors.csv\nfactors.svg\ngraph.csv\ngraph.svg\nladder.csv\n"
            "ladder.svg\nmatrix.csv\nmatrix.svg\npage.html\nprofile.csv\nprofile.svg\n");
  const std::string page = read_file(folder + "/page.html");
  EXPECT_THAT(page, HasSubstr("<bdi>ten_points_matrix.csv</bdi>"));
  EXPECT_EQ(run_shell("overfit report tools/examples/ten_points_matrix.csv --output -").out, page);
}

TEST(ReportCommand, SaysHowTheMatrixWasReadButNotFromWhere) {
  const std::string file = scratch_file("report_gaps.csv", "a,b\n0,0\n1,NA\n1,1\n");
  const std::string page = run_shell("overfit report " + file + " --missing drop --output -").out;
  EXPECT_THAT(page, HasSubstr("1 object dropped"));
  EXPECT_THAT(page, HasSubstr("1 equal column merged"));
  EXPECT_THAT(page, Not(HasSubstr(file)));
}

TEST(ReportCommand, TheFigureOfTheManualIsWhatTheProgramDraws) {
  const std::string folder = scratch_path("readme_figure");
  const std::string command =
      "overfit family linear tools/examples/iris.csv --classes versicolor,virginica --features "
      "petal_length,petal_width --objects 24 | overfit report - --figures ";
  ASSERT_EQ(run_shell(command + folder).status, 0);
  EXPECT_EQ(read_file(folder + "/ladder.svg"), read_file(source_path("docs/ladder.svg")))
      << "Run: " << command << "FOLDER && cp FOLDER/ladder.svg docs";
}

TEST(ReportCommand, ChecksItsPathsBeforeItReadsTheMatrix) {
  const std::string file = scratch_file("report_input.csv", "a,b\n0,1\n1,0\n");
  expect_refusal("overfit report absent.csv", "--output");
  expect_refusal("overfit report absent.csv --output " + scratch_path("no/page.html"), "--output");
  expect_refusal("overfit report absent.csv --output docs", "--output");
  expect_refusal("overfit report absent.csv --figures " + file, "--figures");
  expect_refusal("overfit report " + file + " --output " + file, "is an input");
}

TEST(ReportCommand, AFailureLeavesTheOldPage) {
  const std::string page = scratch_file("old_page.html", "old");
  expect_refusal("overfit report --force --train 99 --output " + page, "99");
  EXPECT_EQ(read_file(page), "old");
}

/// Each column is chosen, and so is named in every form.
std::string hostile_matrix() {
  return scratch_file(
      "hostile.csv",
      ",<script>a</script>,\"x\"\"]; y [z\",=1+1,\\input{f}$&amp;,]]>'\x01\xEF\xBF\xBF\n"
      "<b>,1,0,0,0,0\n@id,0,1,0,0,0\nc,0,0,1,0,0\nd,0,0,0,1,0\ne,0,0,0,0,1\n");
}

TEST(ReportCommand, NamesStayTextInHtmlSvgAndCsv) {
  const std::string folder = scratch_path("hostile_figures");
  const Finished run =
      run_shell("overfit report " + hostile_matrix() +
                " --rule random --title '</title><img>' --output - --figures " + folder);
  const std::string svg = read_file(folder + "/chosen.svg");
  for (const std::string& text : {run.out, svg, read_file(folder + "/graph.svg")}) {
    EXPECT_THAT(text, HasSubstr("&lt;script&gt;a&lt;/script&gt;"));
    EXPECT_THAT(text, HasSubstr("\\input{f}$&amp;amp;"));
    for (const char* raw : {"<script", "<img", "]]>", "\x01", "\xEF\xBF\xBF"}) {
      EXPECT_THAT(text, Not(HasSubstr(raw)));
    }
  }
  EXPECT_THAT(read_file(folder + "/matrix.svg"), HasSubstr(">&lt;b&gt;<"));
  const std::string csv = read_file(folder + "/chosen.csv");
  EXPECT_THAT(csv, HasSubstr(",'=1+1,"));
  EXPECT_THAT(csv, HasSubstr(",\"x\"\"]; y [z\","));
}

TEST(ReportCommand, NamesStayTextInDotAndLatex) {
  const std::string dot = run_shell("overfit graph --format dot " + hostile_matrix()).out;
  EXPECT_THAT(dot, HasSubstr(R"("x\"]; y [z")"));
  EXPECT_THAT(dot, HasSubstr(R"("\\input{f}$&amp;amp;")"));
  // The table of bounds names the column with the largest term.
  const std::string one = scratch_file("hostile_one.csv", "\\input{f}$&%\n1\n0\n");
  EXPECT_THAT(run_shell("overfit analyze --bounds sc --shares --format latex " + one).out,
              HasSubstr(R"(\textbackslash{}input\{f\}\$\&\%)"));
}

TEST(SelectCommand, DrawsTheNumbersThatItPrints) {
  const std::string folder = scratch_path("select_figures");
  const std::string select = "overfit select tools/examples/wdbc.csv --objects 10 --levels 2";
  const Finished printed = run_shell(select + " --format csv --figures " + folder +
                                     " | sed 's/\"[^\"]*\"//' | cut -d, -f1,5-8");
  EXPECT_THAT(printed.out, testing::StartsWith("level,train_error,penalty,ccv,picked\n1,"));
  EXPECT_EQ(run_shell("cut -d, -f1-3,5,7 " + folder + "/levels.csv").out, printed.out);
  EXPECT_THAT(read_file(folder + "/levels.svg"), HasSubstr("CCV of SRM"));
}

TEST(TailCommand, MarksItsEventInTheFigure) {
  const std::string folder = scratch_path("tail_figures");
  const auto marked = [&](const std::string& options) {
    return run_shell("overfit tail --objects 10 --train 5 --errors 3 --figures " + folder + " " +
                     options + " >/dev/null && cut -d, -f3 " + folder +
                     "/mass.csv | paste -s -d ' '")
        .out;
  };
  EXPECT_EQ(marked(""), "marked 0 0 0 0\n");
  EXPECT_EQ(marked("--eps 0.2"), "marked 1 1 0 0\n");
  EXPECT_EQ(marked("--at 1.5 --side upper"), "marked 0 0 1 1\n");
  EXPECT_EQ(marked("--at 1 --side point"), "marked 0 1 0 0\n");
  EXPECT_EQ(marked("--at 1.5 --side point"), "marked 0 0 0 0\n");
  EXPECT_TRUE(std::filesystem::exists(folder + "/band.svg"));
  expect_refusal("overfit tail --objects 10 --train 5 --errors 3 --at 1 --coverage 0.9",
                 "--figures");
}

}  // namespace
}  // namespace overfit::test
