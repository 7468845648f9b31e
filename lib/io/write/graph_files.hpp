// The graph for other programs. Boost.Graph's writers are slow to compile, so they stay behind
// this.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "overfit/graph/family_graph.hpp"
#include "overfit/graph/hasse_diagram.hpp"
#include "overfit/io/format.hpp"

namespace overfit {

/// Their ids, or else their numbers from 1, with ", " between them.
[[nodiscard]] std::string objects_label(const ErrorMatrix& matrix,
                                        const std::vector<long>& objects);

/// As DOT, or else as GraphML.
void write_graph_file(std::ostream& out, const FamilyGraph& graph, Format format);
void write_graph_file(std::ostream& out, const HasseDiagram& diagram, Format format);

}  // namespace overfit
