#include "graph/structure.hpp"

#include <algorithm>
#include <utility>

#include "graph/column_batches.hpp"
#include "graph/subset_index.hpp"

namespace overfit {

std::vector<std::size_t> source_columns(const ErrorMatrix& matrix,
                                        const std::vector<GraphEdge>& edges) {
  std::vector<bool> entered(matrix.classifiers());
  for (const GraphEdge& edge : edges) entered[edge.to] = true;
  std::vector<std::size_t> sources;
  for (std::size_t column = 0; column < entered.size(); ++column) {
    if (!entered[column]) sources.push_back(column);
  }
  return sources;
}

std::vector<std::size_t> minimal_columns(const ErrorMatrix& matrix,
                                         const std::vector<std::size_t>& sources,
                                         const RunControl& run) {
  // A column that contains any other contains a minimal one, and that is a source.
  const SubsetIndex index(matrix, sources, run);
  std::vector<char> contains_another(sources.size());
  ColumnBatches(matrix, sources.size())
      .for_each(run, "finding minimal columns", [&](std::size_t, std::size_t i) {
        contains_another[i] = static_cast<char>(index.any_inside(sources[i]));
      });
  std::vector<std::size_t> minimal;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (contains_another[i] == 0) minimal.push_back(sources[i]);
  }
  return minimal;
}

BitTable inferior_sets(const ErrorMatrix& matrix, const std::vector<std::size_t>& minimal,
                       const RunControl& run) {
  BitTable sets(matrix.classifiers(), matrix.objects());
  if (minimal.size() == matrix.classifiers()) return sets;
  const SubsetIndex index(matrix, minimal, run);
  ColumnBatches(matrix, matrix.classifiers())
      .for_each(run, "measuring inferiority", [&](std::size_t, std::size_t column) {
        if (std::ranges::binary_search(minimal, column)) return;
        // The union of a \ b is a less the intersection of the b.
        const std::span<Word> set = sets[column];
        index.intersect_inside(column, set);
        const BitSpan bits = matrix.bits(column);
        for (std::size_t w = 0; w < set.size(); ++w) set[w] ^= bits[w];
      });
  return sets;
}

FamilyStructure family_structure(const ErrorMatrix& matrix, const RunControl& run) {
  return family_structure(matrix, find_edges(matrix, run), run);
}

FamilyStructure family_structure(const ErrorMatrix& matrix, std::vector<GraphEdge> edges,
                                 const RunControl& run) {
  FamilyStructure structure{.edges = std::move(edges)};
  structure.sources = source_columns(matrix, structure.edges);
  structure.minimal = minimal_columns(matrix, structure.sources, run);
  structure.inferior = inferior_sets(matrix, structure.minimal, run);
  structure.up = BitTable(matrix.classifiers(), matrix.objects());
  structure.down = structure.up;
  for (const GraphEdge& edge : structure.edges) {
    set_bit(structure.up[edge.from], edge.object);
    set_bit(structure.down[edge.to], edge.object);
  }
  return structure;
}

}  // namespace overfit
