#include <gtest/gtest.h>

#include "support/program.hpp"

namespace overfit::test {
namespace {

std::string piped(const std::string& text, const std::string& command) {
  return "printf '" + text + "' | overfit " + command;
}

TEST(ReadOptions, EachConventionGivesTheSameGraph) {
  const std::string graph = "graph - --format csv ";
  const Finished clean = run_shell(piped(R"(a,b\n1,0\n1,1\n0,0\n)", graph));
  ASSERT_EQ(clean.status, 0) << clean.err;
  EXPECT_EQ(
      clean.err,
      "overfit: standard input: 3 objects, 2 classifiers (commas; header on line 1; no ids)\n");
  for (const auto& [text, options] : std::initializer_list<std::pair<const char*, const char*>>{
           {R"(a,0,0,1\nb,1,0,1\n)", "--transpose --correct"},
           {R"(1|1\nn|a|b\n0|1|0\n2|1|1\n1|0|0\n)",
            "--skip 1 --separator bar --ids yes --header yes"},
           {R"(a,b\nNA,0\n1,1\n0,0\n)", "--missing error"},
           {R"(a,b\n1,0\n1,1\n1,NA\n0,0\n)", "--missing drop"},
           {R"(y,a,b\nu,v,u\nv,u,u\nu,u,u\n)", "--predictions y"},
           {R"(i,s,wrong\n1,a,1\n2,a,1\n3,a,0\n1,b,0\n2,b,1\n3,b,0\n)", "--long i,s,wrong"}}) {
    EXPECT_EQ(run_shell(piped(text, graph + options)).out, clean.out) << options;
  }
}

TEST(ReadOptions, AClassMayBeNamedInAnySpelling) {
  const std::string family = "family threshold - --features 1 --positive ";
  const Finished clean = run_shell(piped(R"(x,y\n1.234,1\n2,0\n)", family + "1"));
  ASSERT_EQ(clean.status, 0) << clean.err;
  for (const char* positive : {"1", "+1"}) {
    EXPECT_EQ(run_shell(piped(R"(+1 1:1.234\n-1 1:2\n)", family + positive)).out, clean.out);
  }
}

TEST(ReadOptions, Refusals) {
  expect_refusal("overfit graph absent.csv", "absent.csv: cannot be opened");
  expect_refusal("overfit graph tools", "tools: cannot be read");
  expect_refusal("overfit graph --correct", "--correct needs a file");
  expect_refusal("overfit graph - --long a,b </dev/null", "--long: 'a,b' is not three names");
  expect_refusal("overfit graph - --header maybe </dev/null",
                 "--header: 'maybe' is not one of yes, no");
  expect_refusal("overfit graph - --predictions y --correct </dev/null", "does not go with");
  expect_refusal("overfit neighbours tools/examples/iris.csv --missing error",
                 "give --missing drop");
  expect_refusal(piped(R"(x;y\n1,234;a\n)", "neighbours -"),
                 "give --decimal point or --decimal comma");
  expect_refusal(piped(R"(x;y\n1,5;a\n)", "neighbours - --decimal point"), "'1,5' does not have");
}

}  // namespace
}  // namespace overfit::test
