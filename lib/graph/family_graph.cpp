#include "overfit/graph/family_graph.hpp"

#include <boost/graph/edge_list.hpp>
#include <boost/graph/incremental_components.hpp>
#include <boost/pending/disjoint_sets.hpp>
#include <cstdint>
#include <map>
#include <utility>

#include "graph/structure.hpp"

namespace overfit {
namespace {

void number_components(FamilyGraph& graph) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ends;
  ends.reserve(graph.edges.size());
  for (const GraphEdge& edge : graph.edges) ends.emplace_back(edge.from, edge.to);
  boost::edge_list<decltype(ends)::iterator> edge_list(ends.begin(), ends.end());
  const std::size_t size = graph.vertices.size();
  boost::disjoint_sets_with_storage<> sets(size);
  boost::incremental_components(edge_list, sets);

  std::vector<std::size_t> number_of_root(size, size);
  for (std::size_t column = 0; column < size; ++column) {
    std::size_t& number = number_of_root[sets.find_set(column)];
    if (number == size) number = graph.components++;
    graph.vertices[column].component = number;
  }
}

void count_profiles(FamilyGraph& graph) {
  graph.profile.resize(graph.matrix.objects() + 1);
  std::map<std::pair<long, long>, std::size_t> counts;
  for (const GraphVertex& vertex : graph.vertices) {
    ++graph.profile[vertex.errors];
    ++counts[{vertex.errors, vertex.upper}];
  }
  for (const auto& [key, count] : counts) {
    graph.connectivity_profile.push_back({key.first, key.second, count});
  }
}

}  // namespace

FamilyGraph family_graph(const ErrorMatrix& matrix, const RunControl& run) {
  FamilyGraph graph{.matrix = matrix, .edges = find_edges(matrix, run)};
  graph.sources = source_columns(matrix, graph.edges);
  graph.minimal = minimal_columns(matrix, graph.sources, run);
  const BitTable inferior = inferior_sets(matrix, graph.minimal, run);
  graph.vertices.reserve(matrix.classifiers());
  for (std::size_t column = 0; column < matrix.classifiers(); ++column) {
    graph.vertices.push_back(
        {.errors = matrix.errors(column), .inferiority = count_bits(inferior[column])});
  }
  for (const GraphEdge& edge : graph.edges) {
    ++graph.vertices[edge.from].upper;
    ++graph.vertices[edge.to].lower;
  }
  number_components(graph);
  count_profiles(graph);
  return graph;
}

}  // namespace overfit
