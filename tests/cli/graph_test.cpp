#include <gmock/gmock.h>

#include <algorithm>

#include "support/program.hpp"

namespace overfit {
namespace {

using testing::HasSubstr;

/// The output for a file with this content.
std::string graph_of(const std::string& content, const std::string& format) {
  const std::string path = test::scratch_file("graph.csv", content);
  const test::Finished run = test::run_shell("overfit graph " + path + " --format " + format);
  EXPECT_EQ(run.status, 0) << run.err;
  return run.out;
}

/// One edge, from p to q, and a column r that contains both but touches neither.
const char* const edge_and_stray = "p,q,r\n1,1,1\n0,1,1\n0,0,1\n0,0,1\n";

TEST(GraphCommand, JsonHoldsTheCountsAndBothProfiles) {
  EXPECT_THAT(graph_of(edge_and_stray, "json"), testing::StartsWith(R"({
  "format": 1,
  "objects": 4,
  "vertices": 3,
  "edges": 1,
  "components": 2,
  "sources": ["p","r"],
  "minimal": ["p"],
  "profile": [0,1,1,0,1],
  "connectivity_profile": [
    {"errors":1,"upper":1,"classifiers":1},
    {"errors":2,"upper":0,"classifiers":1},
    {"errors":4,"upper":0,"classifiers":1}
  ],
  "classifiers": [
    {"name":"p","errors":1,"upper":1,"lower":0,"inferiority":0,"component":1},
    {"name":"q","errors":2,"upper":0,"lower":1,"inferiority":1,"component":1},
    {"name":"r","errors":4,"upper":0,"lower":0,"inferiority":3,"component":2}
  ],
  "notes": [)"));
}

TEST(GraphCommand, TablesHoldColumnsOrLayers) {
  EXPECT_EQ(graph_of(edge_and_stray, "csv"),
            "name,errors,upper,lower,inferiority,component\n"
            "p,1,1,0,0,1\nq,2,0,1,1,1\nr,4,0,0,3,2\n");
  EXPECT_THAT(graph_of(edge_and_stray, "latex"), HasSubstr("$4$ & $1$ & $1$ & $0$ & 0 & 0 & 3"));
}

TEST(GraphCommand, DotRanksByLayerAcrossComponents) {
  const std::string dot = graph_of(edge_and_stray, "dot");
  EXPECT_THAT(dot, HasSubstr("{rank=same; m4 [shape=plaintext, label=\"m = 4\"]; 2;}"));
  EXPECT_THAT(dot, HasSubstr("m2->m4 [style=invis];"));
  EXPECT_THAT(dot, HasSubstr("0->1 [label=\"2\"];"));
}

TEST(GraphCommand, GraphmlHoldsTheEdgeAndTypedKeys) {
  const std::string xml = graph_of(edge_and_stray, "graphml");
  EXPECT_THAT(xml, HasSubstr(R"(source="n0" target="n1")"));
  EXPECT_THAT(xml, HasSubstr(R"(for="node" attr.name="inferiority" attr.type="long")"));
  EXPECT_THAT(xml, HasSubstr(R"(for="edge" attr.name="object" attr.type="string")"));
}

TEST(GraphCommand, NamesStayText) {
  const std::string file = "=<b>&lt\\N\\,x\xEF\xBF\xBF\n0,1\n0,0\n";
  EXPECT_THAT(graph_of(file, "dot"), HasSubstr(R"([label="=<b>&amp;lt\\N\\"])"));
  EXPECT_THAT(graph_of(file, "graphml"), HasSubstr(R"(>=&lt;b&gt;&amp;lt\N\<)"));
  EXPECT_THAT(graph_of(file, "graphml"), HasSubstr(R"(>x\xef\xbf\xbf<)"));
  EXPECT_THAT(graph_of(file, "csv"), HasSubstr("\n'=<b>"));
}

TEST(GraphCommand, TextFitsAScreen) {
  const std::string text = test::run_shell("overfit graph tools/examples/wdbc30_matrix.csv").out;
  EXPECT_THAT(text, HasSubstr("the first 13 and the last of"));
  EXPECT_LE(std::ranges::count(text, '\n'), 24);
}

TEST(GraphCommand, RefusesBadUsage) {
  test::expect_refusal("overfit graph --format svg", "svg");
  test::expect_refusal("overfit graph absent.csv", "absent.csv");
}

}  // namespace
}  // namespace overfit
