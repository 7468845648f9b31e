#include "io/write/graph_files.hpp"

#include <fmt/format.h>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/graphml.hpp>
#include <boost/graph/graphviz.hpp>
#include <boost/property_map/function_property_map.hpp>
#include <map>
#include <ostream>
#include <string>

#include "exact/quote.hpp"

namespace overfit {
namespace {

struct AddedObject {
  long object = 0;
};

using BoostGraph = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS,
                                         boost::no_property, AddedObject>;

BoostGraph as_boost_graph(const FamilyGraph& graph) {
  BoostGraph result(graph.vertices.size());
  for (const GraphEdge& edge : graph.edges) {
    boost::add_edge(edge.from, edge.to, AddedObject{edge.object}, result);
  }
  return result;
}

/// Its id, or else its number from 1.
std::string object_label(const ErrorMatrix& matrix, long object) {
  return matrix.object_ids().empty() ? std::to_string(object + 1) : matrix.object_ids()[object];
}

/// Text that XML can hold, as must a label that Graphviz copies into an SVG file.
std::string xml_characters(const std::string& text) {
  std::string result = printable(text);
  for (const auto& [bytes, spelled] : {std::pair{"\xEF\xBF\xBE", "\\xEF\\xBF\\xBE"},
                                       std::pair{"\xEF\xBF\xBF", "\\xEF\\xBF\\xBF"}}) {
    for (auto at = result.find(bytes); at != std::string::npos; at = result.find(bytes, at)) {
      result.replace(at, 3, spelled);
    }
  }
  return result;
}

/// In a label, Graphviz expands both backslash escapes and HTML entities.
std::string dot_string(const std::string& text) {
  std::string result = "\"";
  for (const char c : xml_characters(text)) {
    if (c == '"' || c == '\\') result += '\\';
    result += c;
    if (c == '&') result += "amp;";
  }
  return result + '"';
}

/// A hidden path of captions keeps the layers in order, even where no edge joins them.
void write_dot_layers(std::ostream& out, const FamilyGraph& graph) {
  std::map<long, std::vector<std::size_t>> layers;
  for (std::size_t column = 0; column < graph.vertices.size(); ++column) {
    layers[graph.vertices[column].errors].push_back(column);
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

}  // namespace

void write_graph_as_dot(std::ostream& out, const FamilyGraph& graph) {
  const BoostGraph drawn = as_boost_graph(graph);
  boost::write_graphviz(
      out, drawn,
      [&](std::ostream& stream, std::size_t column) {
        stream << " [label=" << dot_string(graph.matrix.name(column)) << ']';
      },
      [&](std::ostream& stream, const BoostGraph::edge_descriptor& edge) {
        stream << "[label=" << dot_string(object_label(graph.matrix, drawn[edge].object)) << ']';
      },
      [&](std::ostream& stream) { write_dot_layers(stream, graph); });
}

void write_graph_as_graphml(std::ostream& out, const FamilyGraph& graph) {
  using Edge = BoostGraph::edge_descriptor;
  const BoostGraph drawn = as_boost_graph(graph);
  boost::dynamic_properties properties;
  const auto of_vertices = [&](const char* key, auto value) {
    properties.property(key, boost::make_function_property_map<std::size_t>(value));
  };
  of_vertices("name", [&](std::size_t v) { return xml_characters(graph.matrix.name(v)); });
  for (const auto& field :
       {std::pair{"errors", &GraphVertex::errors}, std::pair{"upper", &GraphVertex::upper},
        std::pair{"lower", &GraphVertex::lower},
        std::pair{"inferiority", &GraphVertex::inferiority}}) {
    of_vertices(field.first,
                [&graph, field](std::size_t v) -> long { return graph.vertices[v].*field.second; });
  }
  of_vertices("component",
              [&](std::size_t v) { return static_cast<long>(graph.vertices[v].component + 1); });
  properties.property("object", boost::make_function_property_map<Edge>([&](const Edge& edge) {
                        return xml_characters(object_label(graph.matrix, drawn[edge].object));
                      }));
  boost::write_graphml(out, drawn, properties, true);
}

}  // namespace overfit
