#pragma once

#include <iosfwd>

#include "overfit/graph/family_graph.hpp"
#include "overfit/graph/hasse_diagram.hpp"
#include "overfit/io/format.hpp"

namespace overfit {

/// Text is a summary that fits a screen. JSON holds everything but the list of edges. CSV has a row
/// for each column, and LaTeX one for each layer. DOT, ranked by layer, and GraphML hold every
/// vertex and edge.
void write_graph(std::ostream& out, const FamilyGraph& graph, Format format);

/// Text counts the edges by the size of their labels. Every other form holds each edge and its
/// label.
void write_graph(std::ostream& out, const HasseDiagram& diagram, Format format);

}  // namespace overfit
