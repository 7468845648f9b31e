#include <algorithm>

#include "overfit/graph/family_graph.hpp"
#include "support/expect_error.hpp"
#include "support/property.hpp"

namespace overfit {
namespace {

std::vector<long> errors_only_of(const ErrorMatrix& matrix, std::size_t a, std::size_t b) {
  std::vector<long> objects;
  for (long x = 0; x < matrix.objects(); ++x) {
    if (matrix.errs(x, a) && !matrix.errs(x, b)) objects.push_back(x);
  }
  return objects;
}

std::vector<HasseEdge> covers_by_definition(const ErrorMatrix& matrix) {
  const std::size_t size = matrix.classifiers();
  std::vector<std::vector<std::size_t>> above(size);
  for (std::size_t a = 0; a < size; ++a) {
    for (std::size_t b = 0; b < size; ++b) {
      if (a != b && errors_only_of(matrix, a, b).empty()) above[a].push_back(b);
    }
  }
  std::vector<HasseEdge> edges;
  for (std::size_t a = 0; a < size; ++a) {
    for (const std::size_t b : above[a]) {
      const auto below_b = [&](std::size_t c) { return std::ranges::binary_search(above[c], b); };
      if (std::ranges::none_of(above[a], below_b)) edges.push_back({a, b});
    }
  }
  return edges;
}

TEST(HasseDiagram, EqualsItsDefinition) {
  test::for_all(40, [] {
    // Some cases have more than one word of objects, and some of columns.
    const bool tall = test::draw(0, 3) == 3;
    const ErrorMatrix matrix = test::draw_matrix(tall ? 70 : test::draw(1, 10), tall ? 30 : 200);
    const HasseDiagram diagram =
        hasse_diagram(matrix, HasseDiagram::usual_max_edges, {.threads = test::draw(1, 3)});
    EXPECT_EQ(diagram.edges, covers_by_definition(matrix));
    for (const HasseEdge& edge : diagram.edges) {
      EXPECT_EQ(diagram.label(edge), errors_only_of(matrix, edge.to, edge.from));
    }
  });
}

TEST(HasseDiagram, OfTheWholeCubeIsTheCube) {
  ErrorMatrix::Builder builder(9);
  for (std::uint64_t word = 0; word < 512; ++word) builder.add({&word, 1});
  const ErrorMatrix cube = std::move(builder).build();
  EXPECT_EQ(hasse_diagram(cube, 2304).edges.size(), 9 * 256);
  EXPECT_ERROR(LimitError, hasse_diagram(cube, 2303), "2303 edges");
}

}  // namespace
}  // namespace overfit
