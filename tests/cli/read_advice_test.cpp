// A file that could be misread is refused with advice, and following it gives the clean result in
// silence.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <string>

#include "support/program.hpp"

namespace overfit::test {
namespace {

Finished run_on(const std::string& text, const std::string& command,
                const std::string& options = "") {
  return run_shell("overfit " + command + " " + scratch_file("in", text) + " " + options);
}

struct Advised {
  std::string text;
  std::string advice;
  /// What is given from the start.
  std::string options;
};

void expect_advice(const std::string& command, const std::string& clean,
                   std::initializer_list<Advised> cases) {
  const Finished right = run_on(clean, command);
  ASSERT_EQ(right.status, 0) << right.err;
  for (const auto& [text, advice, options] : cases) {
    SCOPED_TRACE(text);
    const std::string told = run_on(text, command, options).err;
    for (std::size_t at = 0, end = 0; at < advice.size(); at = end + 1) {
      end = std::min(advice.find(" --", at), advice.size());
      EXPECT_NE(told.find(advice.substr(at, end - at)), std::string::npos) << advice << "\n"
                                                                           << told;
    }
    const Finished followed =
        run_on(text, command, std::string(options).append(" ").append(advice));
    EXPECT_EQ(followed.out, right.out) << followed.err;
    EXPECT_EQ(std::ranges::count(followed.err, '\n'), std::ranges::count(right.err, '\n'))
        << followed.err;
  }
}

std::string table_of(const std::string& header, int rows,
                     const std::function<std::string(int)>& row) {
  std::string text = header;
  for (int at = 0; at < rows; ++at) text += row(at) + "\n";
  return text;
}

const char* const matrix_command = "graph --format csv";

TEST(ReadAdvice, AMatrixWithSomethingElseInIt) {
  expect_advice(
      matrix_command, "a,b\n1,0\n1,1\n0,0\n0,0\n",
      {{"a,fold,b,is_test\n1,0,0,1\n1,1,1,1\n0,0,0,0\n0,1,0,0\n", "--drop fold,is_test"},
       {"id,a,my note,b,seed\np,1,x,0,5\nq,1,y,1,5\nr,0,x,0,6\ns,0,x,0,6\n", "--drop 3,seed"},
       {"a,b,True label\n0,1,1\n1,1,0\n1,1,1\n0,0,0\n", "--predictions 3"},
       {"a,b,gold\nu,v,v\nv,v,u\nu,u,u\nv,v,v\n", "--predictions gold"},
       {"y,pa,a,pb,b\nu,0.2,v,0.9,u\nv,0.7,u,0.6,u\nw,0.1,w,0.1,w\nv,1,v,0.3,v\n", "--drop pa,pb",
        "--predictions y"},
       {"q,m,outcome\n1,a,0\n2,a,0\n3,a,1\n4,a,1\n1,b,1\n2,b,0\n3,b,1\n4,b,1\n", "--correct",
        "--long q,m,outcome"},
       {"q,m,v,y_true\n1,a,0,1\n2,a,1,0\n3,a,0,0\n4,a,0,0\n1,b,1,1\n2,b,1,0\n3,b,0,0\n4,b,0,0\n",
        "--predictions y_true", "--long q,m,v"},
       {"q,m,v,obs\n1,a,u,v\n2,a,u,v\n3,a,u,u\n4,a,u,u\n1,b,v,v\n2,b,u,v\n3,b,u,u\n4,b,u,u\n",
        "--predictions obs", "--long q,m,v"}});
  expect_advice(matrix_command, "\u0414,b\n1,0\n0,0\n",
                {{"\xC4,b\n1,0\n0,0\n", "--encoding cp1251"}});
}

TEST(ReadAdvice, AHeaderThatLooksLikeRows) {
  const std::string body = "q1,1,0\nq2,1,1\nq3,0,0\nq4,0,0\n";
  expect_advice(
      matrix_command, body,
      {{"model,svm,svm\nseed,0,1\nitem,,\n" + body, "--skip 3 --header no", "--missing error"},
       {"model,svm,svm\nC,0,1\n" + body, "--skip 2 --header no"},
       {"model,svm,svm\nC,1,10\n" + body, "--skip 2 --header no"},
       {"id,svm,\n,linear,radial\n" + body, "--skip 2 --header no"},
       {"svm,\n0,1\n1,0\n1,1\n0,0\n0,0\n", "--skip 2 --header no"}});
  expect_advice(matrix_command, "item,False,True\n" + body,
                {{"prompt,False,True\n" + body, "--header yes"},
                 {"False,True\n1,0\n1,1\n0,0\n0,0\n", "--header yes"}});
}

TEST(ReadAdvice, NoRowVanishesInSilence) {
  const std::string gap = "a,b\n0,0\n,\n0,1\n0,0\n";
  EXPECT_EQ(run_on(gap, matrix_command).out, run_on("a,b\n0,0\n0,1\n0,0\n", matrix_command).out);
  EXPECT_EQ(run_on(gap, matrix_command, "--missing error").status, 2);
  EXPECT_EQ(run_on(gap, matrix_command, "--missing error --as-is").out,
            run_on(gap, matrix_command).out);
  for (const char* text : {"id,a\np,0\n# of cats,1\nq,0\n", "% done,1\np,1\nq,0\nr,0\n"})
    expect_refusal("overfit graph " + scratch_file("in", text), "a comment, or a row");
}

TEST(ReadAdvice, TheOrderOfTheRowsPicksNoPositiveClass) {
  const std::string data = scratch_file("in", "x,k\n1,sick\n2,well\n3,sick\n");
  expect_refusal("overfit family threshold " + data, "--positive");
  EXPECT_EQ(run_shell("overfit family threshold --as-is " + data + " | grep -v Doubt").out,
            run_shell("overfit family threshold --positive sick " + data).out);
  EXPECT_NE(
      run_shell("overfit family threshold --as-is " + data + " | overfit analyze - --format json")
          .out.find("is the positive class"),
      std::string::npos);
  EXPECT_EQ(run_shell("overfit family stump " + data).status, 0);
  expect_refusal("overfit family threshold " + scratch_file("numbered", "x,k\n1,1\n2,2\n3,1\n"),
                 "--positive");
}

TEST(ReadFiles, ASavedResultMayBeInGzip) {
  const std::string saved = scratch_path("result.json");
  const Finished first = run_shell("overfit analyze --format csv --save " + saved);
  EXPECT_EQ(run_shell("gzip -c " + saved + " | overfit analyze - --format csv").out, first.out);
}

TEST(ReadAdvice, ADataSetWithSomethingElseInIt) {
  const auto point = [](int at) {
    return std::to_string(at * 7 % 24) + ".5," + std::to_string(at * at % 23) + ".25";
  };
  const auto kind = [](int at) { return std::to_string(at % 3 / 2); };
  const auto row = [&](int at) { return point(at) + "," + kind(at); };
  const auto after = [&](const std::string& header, const std::function<int(int)>& first) {
    return table_of(header, 24, [&](int at) { return std::to_string(first(at)) + "," + row(at); });
  };
  expect_advice(
      "neighbours --format json", table_of("u,v,k\n", 24, row),
      {{after("n,u,v,k\n", [](int at) { return at + at / 5; }), "--ids yes"},
       {after("", [](int at) { return at * 7 % 24 + 100; }), "--ids yes"},
       {after("", [](int at) { return 1000025 + 3177 * (at * 7 % 22); }), "--ids yes"},
       {after("Case no,u,v,k\n", [](int at) { return at * 37 % 101; }), "--ids yes"},
       {after("fold,u,v,k\n", [](int at) { return at % 5; }), "--drop fold"},
       {table_of("", 24, [&](int at) { return kind(at) + "," + point(at); }), "--label 1"},
       {table_of("k,u,v\n", 24, [&](int at) { return "c" + kind(at) + "," + point(at); }),
        "--label k"},
       {table_of("a,b,u,v,k\n", 24, [&](int at) { return "red,up," + row(at); }), "--drop a,b"},
       {table_of("a,u,v,k\n", 24, [&](int at) { return "?," + row(at); }), "--drop a",
        "--missing drop"},
       {table_of("u,v,k\ncm,kg,\n", 24, row), "--skip 2 --header no"}});
}

TEST(ReadAdvice, NoiseInTheLastDigits) {
  expect_advice(
      "family linear", "u,v,k\n0.1,0.3,0\n0.2,0.6,1\n0.3,0.9,0\n",
      {{"u,v,k\n0.10000000000000001,0.30000000000000004,0\n0.2,0.6,1\n0.3,0.9,0\n", "--digits 14"},
       {"u,v,k\n0.10000000149011612,0.3,0\n0.20000000298023224,0.6,1\n0.30000001192092896,0.9,0\n",
        "--digits 6"},
       {"u,v,k\n0.1,0.300000012,0\n0.2,0.600000024,1\n0.3,0.899999976,0\n", "--digits 6"}});
  const std::string measured = "u,k\n0.8444218515250481,0\n0.7579544029403025,1\n0.42057158,0\n";
  EXPECT_EQ(run_on(measured, "family linear").err.find("--digits"), std::string::npos);
}

TEST(ReadAdvice, ADataSetIsNoMatrix) {
  const std::string points = "1.5,2,0\n2.5,3,1\n4,1,0\n";
  const std::string arff =
      "@relation r\n@attribute u real\n@attribute v real\n@attribute k {0,1}\n@data\n";
  for (const std::string& text :
       {"u,v,k\n" + points, arff + points, std::string("u,k\n1.5,0\n2.5,1\n4,0\n"),
        std::string("u,v,k\n0.5,0.2,0\n0.7,0.1,1\n"), std::string("1 1:2\n0 2:1\n")}) {
    EXPECT_NE(run_on(text, matrix_command).err.find("--family stump"), std::string::npos) << text;
    EXPECT_EQ(run_on(text, matrix_command, "--family stump").status, 0);
  }
}

TEST(ReadAdvice, TheExamplesRaiseNoDoubt) {
  for (const std::string command :
       {"graph tools/examples/ten_points_matrix.csv", "graph tools/examples/wdbc30_matrix.csv",
        "family threshold tools/examples/wdbc.csv --positive malignant --columns 1",
        "family stump tools/examples/iris.csv --positive setosa",
        "family stump tools/examples/ten_points.csv"}) {
    const std::string told = run_shell("overfit " + command).err;
    EXPECT_EQ(told.find("tools/examples"), told.rfind("tools/examples")) << told;
  }
}

TEST(ReadFiles, AFileForEachClassifierAndLabelsApart) {
  const std::string right = run_on("a.1,b\n1,0\n1,1\n0,0\n", matrix_command).out;
  const std::string files =
      scratch_file("a.1.csv", "q,p\n1,cat\n2,sea lion\n3,cat\n") + " " +
      scratch_file("b.json",
                   R"([{"q":3,"p":"cat"},{"q":2,"p":"sea lion"},{"q":1,"p":"sea lion"}])");
  const std::string graph = std::string("overfit ") + matrix_command + " ";
  for (const char* labels :
       {"sea lion\ncat\ncat\n", "truth\nsea lion\ncat\ncat", "sea lion,cat,cat\n",
        "id;label;use\n3;cat;x\n1;sea lion;x\n2;cat;x\n", ",0\n0,sea lion\n1,cat\n2,cat\n"}) {
    const Finished done =
        run_shell(graph + files + " --per-file q,p --labels " + scratch_file("y", labels));
    EXPECT_EQ(done.out, right) << labels << done.err;
  }
  expect_refusal(graph + files, "--per-file");
  expect_refusal(
      graph + files + " --per-file q,p --labels " + scratch_file("y", "label\ncat\ncat\n"),
      "looks like a header");
  expect_refusal(graph + files + " " + scratch_file("c.csv", "q,p\n") +
                     " --per-file q,p --labels " + scratch_path("y"),
                 "c.csv: has a header and no rows");
  expect_refusal("overfit analyze " + files + " --per-file q,p --save " + scratch_path("b.json"),
                 "would overwrite");
}

TEST(ReadFiles, ControlCharactersOfNamesAreNeverShown) {
  const std::string name = "a\x1B[2J\u2066b\u2069\u009B";
  const std::string text = "id," + name + ",z," + name + "\n" + name + ",1,0,0\nq,0,0,1\n";
  for (const std::string command : {"analyze", "graph", "graph --hasse", "capacity"}) {
    for (const std::string format : {"text", "json", "csv", "latex", "dot"}) {
      const Finished done = run_on(text, command, "--format " + format);
      for (const char* control : {"\x1B", "\u009B", "\xE2\x81"}) {
        EXPECT_EQ((done.out + done.err).find(control), std::string::npos) << command << format;
      }
    }
  }
  EXPECT_NE(run_on(text, "graph --format json").out.find("a\\u001b[2J\\u2066b"), std::string::npos);
}

}  // namespace
}  // namespace overfit::test
