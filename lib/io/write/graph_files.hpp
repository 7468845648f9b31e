// The graph for other programs. Boost.Graph's writers are slow to compile, so they stay behind
// this.
#pragma once

#include <iosfwd>

#include "overfit/graph/family_graph.hpp"

namespace overfit {

void write_graph_as_dot(std::ostream& out, const FamilyGraph& graph);
void write_graph_as_graphml(std::ostream& out, const FamilyGraph& graph);

}  // namespace overfit
