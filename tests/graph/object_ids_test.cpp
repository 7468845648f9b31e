#include <gmock/gmock.h>

#include <sstream>

#include "io/write/describe.hpp"
#include "overfit/graph/family_graph.hpp"

namespace overfit {
namespace {

TEST(ObjectIds, LabelEdgesAndTheWitnessAsText) {
  ErrorMatrix::Builder builder(2);
  builder.set_object_ids({"first", "a\"<\n"});
  for (const std::uint64_t column : {0, 2}) builder.add({&column, 1});
  const ErrorMatrix matrix = std::move(builder).build();
  std::ostringstream out;
  write_document(out, describe(family_graph(matrix)), Format::dot);
  write_document(out, describe(family_graph(matrix)), Format::graphml);
  write_document(out, describe(measure_capacity(matrix)), Format::text);
  EXPECT_THAT(out.str(), testing::ContainsRegex(R"(label="a\\"<\\\\x0[aA]"\])"));
  EXPECT_THAT(out.str(), testing::HasSubstr(">a&quot;&lt;\\x0"));
  EXPECT_THAT(out.str(), testing::HasSubstr("shattered objects  2 ('a\"<"));
}

}  // namespace
}  // namespace overfit
