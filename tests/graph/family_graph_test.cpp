#include "overfit/graph/family_graph.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bitset>
#include <map>
#include <random>

#include "graph/structure.hpp"
#include "overfit/exact/error.hpp"
#include "support/property.hpp"

namespace overfit {
namespace {

using ErrorSet = std::bitset<576>;

ErrorSet as_error_set(BitSpan words) {
  ErrorSet set;
  for (std::size_t w = 0; w < words.size(); ++w) set |= ErrorSet(words[w]) << 64 * w;
  return set;
}

/// The twin: every pair of columns.
struct AllPairs {
  std::vector<ErrorSet> columns, up, down, inferior;
  std::vector<GraphEdge> edges;

  explicit AllPairs(const ErrorMatrix& matrix) {
    for (std::size_t a = 0; a < matrix.classifiers(); ++a) {
      columns.push_back(as_error_set(matrix.bits(a)));
    }
    up = down = inferior = std::vector<ErrorSet>(columns.size());
    for (std::size_t a = 0; a < columns.size(); ++a) {
      const ErrorSet outside = ~columns[a];
      for (std::size_t b = 0; b < columns.size(); ++b) {
        if ((columns[b] & outside).none()) add_inclusion(b, a);
      }
    }
    std::ranges::sort(edges, {}, [](const GraphEdge& e) { return std::pair(e.to, e.object); });
  }

  void add_inclusion(std::size_t inner, std::size_t outer) {
    const ErrorSet extra = columns[outer] ^ columns[inner];
    inferior[outer] |= extra;
    if (extra.count() != 1) return;
    up[inner] |= extra;
    down[outer] |= extra;
    long object = 0;
    while (!extra[object]) ++object;
    edges.push_back({inner, outer, object});
  }

  /// Spreads the least index along the edges, then numbers the indices that are left.
  [[nodiscard]] std::vector<std::size_t> components() const {
    std::vector<std::size_t> label;
    while (label.size() < columns.size()) label.push_back(label.size());
    for (bool changed = true; changed;) {
      changed = false;
      for (const GraphEdge& edge : edges) {
        changed = changed || label[edge.from] != label[edge.to];
        label[edge.from] = label[edge.to] = std::min(label[edge.from], label[edge.to]);
      }
    }
    std::map<std::size_t, std::size_t> numbers;
    for (std::size_t& l : label) l = numbers.emplace(l, numbers.size()).first->second;
    return label;
  }
};

std::vector<std::size_t> empty_ones(const std::vector<ErrorSet>& sets) {
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < sets.size(); ++i) {
    if (sets[i].none()) indices.push_back(i);
  }
  return indices;
}

void expect_graph_of_all_pairs(const ErrorMatrix& matrix, long threads) {
  const AllPairs twin(matrix);
  const FamilyStructure structure = family_structure(matrix, {.threads = threads});
  const FamilyGraph graph = family_graph(matrix, {.threads = threads});
  EXPECT_TRUE(graph.edges == twin.edges);
  EXPECT_EQ(graph.sources, empty_ones(twin.down));
  EXPECT_EQ(graph.minimal, empty_ones(twin.inferior));
  const std::vector<std::size_t> components = twin.components();
  EXPECT_EQ(graph.components, std::ranges::max(components) + 1);

  std::vector<std::size_t> profile(matrix.objects() + 1);
  std::map<std::pair<long, long>, std::size_t> joint;
  for (std::size_t a = 0; a < matrix.classifiers(); ++a) {
    ASSERT_EQ(as_error_set(structure.up[a]), twin.up[a]);
    ASSERT_EQ(as_error_set(structure.down[a]), twin.down[a]);
    ASSERT_EQ(as_error_set(structure.inferior[a]), twin.inferior[a]);
    const GraphVertex& v = graph.vertices[a];
    ASSERT_EQ(
        (std::vector<std::size_t>{std::size_t(v.errors), std::size_t(v.upper), std::size_t(v.lower),
                                  std::size_t(v.inferiority), v.component}),
        (std::vector{twin.columns[a].count(), twin.up[a].count(), twin.down[a].count(),
                     twin.inferior[a].count(), components[a]}));
    ++profile[v.errors];
    ++joint[{v.errors, v.upper}];
  }
  EXPECT_EQ(graph.profile, profile);
  std::vector<std::pair<const std::pair<long, long>, std::size_t>> listed;
  listed.reserve(joint.size());
  for (const auto& [m, u, count] : graph.connectivity_profile) listed.push_back({{m, u}, count});
  EXPECT_TRUE(std::ranges::equal(listed, joint));
}

/// Each column takes one of the densities, in percent. Some are unions of earlier ones.
ErrorMatrix mixed_density_matrix(long objects, const std::vector<unsigned>& densities,
                                 std::mt19937& random) {
  std::vector<std::string> columns;
  while (columns.size() < 1500) {
    std::string column(objects, '0');
    const unsigned density = densities[random() % densities.size()];
    for (char& cell : column) cell = random() % 100 < density ? '1' : '0';
    for (int parts = columns.size() > 1200 ? 6 : 0; parts > 0; --parts) {
      std::ranges::transform(column, columns[random() % 1200], column.begin(), std::ranges::max);
    }
    // A column with hardly any errors would be the only minimal one.
    if (std::ranges::count(column, '1') < 3) continue;
    // Shared errors keep the intersection of the subsets from emptying at once.
    column[random() % 8 == 0 ? 0 : objects - 1] = '1';
    columns.push_back(column);
  }
  return ErrorMatrix::from_columns(columns);
}

TEST(FamilyGraph, EqualsAllPairsOnSmallFamilies) {
  test::for_all(150, [] {
    const long objects = test::draw(0, 2) == 0 ? test::draw(60, 135) : test::draw(1, 9);
    expect_graph_of_all_pairs(test::draw_matrix(objects, 60), 1);
  });
}

TEST(FamilyGraph, EqualsAllPairsOnFamiliesThatFillTheIndex) {
  std::mt19937 random(1);
  for (const long objects : {16, 70}) {
    for (const auto& densities :
         std::vector<std::vector<unsigned>>{{4}, {50}, {90}, {8, 85}, {20, 50, 97}}) {
      SCOPED_TRACE(std::to_string(objects) + " objects, " + std::to_string(densities[0]) + "%");
      expect_graph_of_all_pairs(mixed_density_matrix(objects, densities, random), 3);
    }
  }
  // With this many objects the index keeps its small files apart.
  expect_graph_of_all_pairs(mixed_density_matrix(520, {1, 1, 90}, random), 3);
}

TEST(FamilyGraph, ASourceNeedNotBeMinimal) {
  const FamilyGraph graph = family_graph(ErrorMatrix::from_columns({"1000", "1110", "1111"}));
  EXPECT_EQ(graph.sources, (std::vector<std::size_t>{0, 1}));
  EXPECT_EQ(graph.minimal, std::vector<std::size_t>{0});
  // Labels on the paths into the last column would give only 1.
  EXPECT_EQ(graph.vertices[2].inferiority, 3);
}

TEST(FamilyGraph, StopsWhenAsked) {
  StopSource source;
  const RunControl run{.stop = source.get_token(),
                       .progress = [&](const Progress&) { source.request_stop(); }};
  EXPECT_THROW(static_cast<void>(family_graph(ErrorMatrix::from_columns({"0", "1"}), run)),
               Interrupted);
}

}  // namespace
}  // namespace overfit
