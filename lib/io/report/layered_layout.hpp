// Orders the layers of a graph so that few edges cross: the barycentre method of Sugiyama, Tagawa
// and Toda (1981), then swaps of neighbours. The least number of crossings is NP-hard to find.
#pragma once

#include <cstddef>
#include <vector>

#include "overfit/graph/family_graph.hpp"

namespace overfit::report {

/// The vertices of each layer from left to right. Together they are 0, 1, ..., n - 1.
using Layers = std::vector<std::vector<std::size_t>>;

/// Each edge must lead from a layer to the next. The result never has more crossings than the
/// order given, and no swap of two neighbours lessens them.
[[nodiscard]] Layers untangled(Layers layers, const std::vector<GraphEdge>& edges);

}  // namespace overfit::report
