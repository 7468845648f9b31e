#include "io/write/graph_files.hpp"

// GCC takes the empty optional in Boost's edge iterator for an uninitialised value.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/graphml.hpp>
#include <boost/graph/graphviz.hpp>
#include <boost/property_map/function_property_map.hpp>
#include <functional>
#include <map>
#include <ostream>
#include <string>
#include <utility>

#include "exact/quote.hpp"

namespace overfit {
namespace {

struct AddedObjects {
  std::string label;
};

using BoostGraph = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS,
                                         boost::no_property, AddedObjects>;

BoostGraph as_boost_graph(const FamilyGraph& graph) {
  BoostGraph result(graph.vertices.size());
  for (const GraphEdge& edge : graph.edges) {
    boost::add_edge(edge.from, edge.to, AddedObjects{objects_label(graph.matrix, {edge.object})},
                    result);
  }
  return result;
}

BoostGraph as_boost_graph(const HasseDiagram& diagram) {
  BoostGraph result(diagram.matrix.classifiers());
  for (const HasseEdge& edge : diagram.edges) {
    boost::add_edge(edge.from, edge.to,
                    AddedObjects{objects_label(diagram.matrix, diagram.label(edge))}, result);
  }
  return result;
}

/// In a label, Graphviz expands both backslash escapes and HTML entities.
std::string dot_string(const std::string& text) {
  std::string result = "\"";
  for (const char c : printable(text)) {
    if (c == '"' || c == '\\') result += '\\';
    result += c;
    if (c == '&') result += "amp;";
  }
  return result + '"';
}

/// A hidden path of captions keeps the layers in order, even where no edge joins them.
void write_dot_layers(std::ostream& out, const ErrorMatrix& matrix) {
  std::map<long, std::vector<std::size_t>> layers;
  for (std::size_t column = 0; column < matrix.classifiers(); ++column) {
    layers[matrix.errors(column)].push_back(column);
  }
  out << "rankdir=BT;\nnode [shape=box, style=rounded];\n";
  long below = -1;
  for (const auto& [errors, columns] : layers) {
    out << fmt::format("{{rank=same; m{0} [shape=plaintext, label=\"m = {0}\"]; {1};}}\n", errors,
                       fmt::join(columns, "; "));
    if (below >= 0) out << fmt::format("m{}->m{} [style=invis];\n", below, errors);
    below = errors;
  }
}

void write_dot(std::ostream& out, const ErrorMatrix& matrix, const BoostGraph& drawn) {
  boost::write_graphviz(
      out, drawn,
      [&](std::ostream& stream, std::size_t column) {
        stream << " [label=" << dot_string(matrix.name(column)) << ']';
      },
      [&](std::ostream& stream, const BoostGraph::edge_descriptor& edge) {
        stream << "[label=" << dot_string(drawn[edge].label) << ']';
      },
      [&](std::ostream& stream) { write_dot_layers(stream, matrix); });
}

using VertexCounts = std::map<std::string, std::function<long(std::size_t)>>;

/// Each vertex has its name, its errors and the `counts`.
void write_as_graphml(std::ostream& out, const ErrorMatrix& matrix, const BoostGraph& drawn,
                      VertexCounts counts, const char* label_key) {
  using Edge = BoostGraph::edge_descriptor;
  boost::dynamic_properties properties;
  properties.property("name", boost::make_function_property_map<std::size_t>(
                                  [&](std::size_t v) { return printable(matrix.name(v)); }));
  counts["errors"] = [&](std::size_t v) { return matrix.errors(v); };
  for (const auto& [key, count] : counts) {
    properties.property(key, boost::make_function_property_map<std::size_t>(count));
  }
  properties.property(label_key, boost::make_function_property_map<Edge>([&](const Edge& edge) {
                        return printable(drawn[edge].label);
                      }));
  boost::write_graphml(out, drawn, properties, true);
}

}  // namespace

std::string objects_label(const ErrorMatrix& matrix, const std::vector<long>& objects) {
  std::string label;
  const char* gap = "";
  for (const long object : objects) {
    label += std::exchange(gap, ", ");
    label += matrix.object_ids().empty() ? std::to_string(object + 1) : matrix.object_ids()[object];
  }
  return label;
}

void write_graph_file(std::ostream& out, const FamilyGraph& graph, Format format) {
  if (format == Format::dot) return write_dot(out, graph.matrix, as_boost_graph(graph));
  const std::vector<GraphVertex>& vertices = graph.vertices;
  write_as_graphml(out, graph.matrix, as_boost_graph(graph),
                   {{"upper", [&](std::size_t v) { return vertices[v].upper; }},
                    {"lower", [&](std::size_t v) { return vertices[v].lower; }},
                    {"inferiority", [&](std::size_t v) { return vertices[v].inferiority; }},
                    {"component", [&](std::size_t v) { return vertices[v].component + 1; }}},
                   "object");
}

void write_graph_file(std::ostream& out, const HasseDiagram& diagram, Format format) {
  if (format == Format::dot) return write_dot(out, diagram.matrix, as_boost_graph(diagram));
  write_as_graphml(out, diagram.matrix, as_boost_graph(diagram), {}, "objects");
}

}  // namespace overfit

#pragma GCC diagnostic pop
