#include "overfit/graph/hasse_diagram.hpp"

#include <algorithm>
#include <atomic>

#include "graph/column_batches.hpp"
#include "graph/covers.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {

std::vector<long> HasseDiagram::label(const HasseEdge& edge) const {
  const BitSpan below = matrix.bits(edge.from);
  std::vector<long> objects;
  for_each_bit(matrix.bits(edge.to), [&](long object) {
    if (!test_bit(below, object)) objects.push_back(object);
  });
  return objects;
}

HasseDiagram hasse_diagram(const ErrorMatrix& matrix, const HasseOptions& options) {
  const CoverFinder finder(matrix, options.run);
  std::vector<std::vector<std::size_t>> covers(matrix.classifiers());
  std::atomic<std::size_t> edges = 0;
  ColumnBatches(matrix, covers.size())
      .for_each(options.run, "Hasse diagram", [&](std::size_t, std::size_t column) {
        check_stop(options.run);
        covers[column] = finder.covers(column);
        std::ranges::sort(covers[column]);
        const auto so_far = edges += covers[column].size();
        if (so_far <= options.max_edges) return;
        throw LimitError(Note("too_many_edges",
                              "the Hasse diagram is past the limit of {limit} edges",
                              {{"limit", options.max_edges}})
                             .advise("`max_edges` lifts it"));
      });
  HasseDiagram diagram{matrix};
  diagram.edges.reserve(edges);
  for (std::size_t from = 0; from < covers.size(); ++from) {
    for (const std::size_t to : covers[from]) diagram.edges.push_back({from, to});
  }
  return diagram;
}

}  // namespace overfit
