// The graph for other programs. Boost.Graph's writers are slow to compile, so they stay behind
// this.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "overfit/graph/family_graph.hpp"
#include "overfit/graph/hasse_diagram.hpp"

namespace overfit {

/// Their ids, or else their numbers from 1, with ", " between them.
[[nodiscard]] std::string objects_label(const ErrorMatrix& matrix,
                                        const std::vector<long>& objects);

void write_graph_as_dot(std::ostream& out, const FamilyGraph& graph);
void write_graph_as_dot(std::ostream& out, const HasseDiagram& diagram);
void write_graph_as_graphml(std::ostream& out, const FamilyGraph& graph);
void write_graph_as_graphml(std::ostream& out, const HasseDiagram& diagram);

}  // namespace overfit
