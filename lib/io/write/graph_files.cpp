// A graph for other programs. Boost.Graph has writers for both forms, but they print numbers in the
// global locale, such as the id 1.000.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <ostream>

#include "exact/quote.hpp"
#include "io/write/document.hpp"
#include "io/write/layout.hpp"
#include "io/write/markup.hpp"

namespace overfit {
namespace {

// The columns of a graph's listings.
constexpr std::size_t name_column = 0;
constexpr std::size_t errors_column = 1;
constexpr std::size_t label_column = 2;

long count_at(const Listing& listing, std::size_t column, std::size_t row) {
  return std::get<long>(listing.columns[column].at(row));
}

/// In a label, Graphviz expands both backslash escapes and HTML entities.
std::string dot_string(const Datum& text) {
  std::string result = "\"";
  for (const char c : printable(std::get<std::string>(text))) {
    if (c == '"' || c == '\\') result += '\\';
    result += c;
    if (c == '&') result += "amp;";
  }
  return result + '"';
}

/// A hidden path of captions keeps the layers in order, even where no edge joins them.
void write_dot_layers(std::ostream& out, const Listing& vertices) {
  std::map<long, std::vector<std::size_t>> layers;
  for (std::size_t v = 0; v < vertices.rows; ++v)
    layers[count_at(vertices, errors_column, v)].push_back(v);
  long below = -1;
  for (const auto& [errors, layer] : layers) {
    out << fmt::format("{{rank=same; m{0} [shape=plaintext, label=\"m = {0}\"]; {1};}}\n", errors,
                       fmt::join(layer, "; "));
    if (below >= 0) out << fmt::format("m{}->m{} [style=invis];\n", below, errors);
    below = errors;
  }
}

std::string graphml_data(const Listing::Column& column, std::size_t row) {
  const Datum datum = column.at(row);
  const auto* count = std::get_if<long>(&datum);
  return fmt::format(
      "      <data key=\"{}\">{}</data>\n", column.heading.key,
      count != nullptr ? std::to_string(*count) : escape_xml(std::get<std::string>(datum)));
}

}  // namespace

void write_dot(std::ostream& out, const Document& graph) {
  const Listing& vertices = graph.vertices;
  const Listing& edges = graph.edges;
  write_doubts(out, "// ", graph.notes, graph.spelling);
  out << "digraph G {\nrankdir=BT;\nnode [shape=box, style=rounded];\n";
  write_dot_layers(out, vertices);
  for (std::size_t v = 0; v < vertices.rows && out; ++v)
    out << fmt::format("{} [label={}];\n", v, dot_string(vertices.columns[name_column].at(v)));
  for (std::size_t e = 0; e < edges.rows && out; ++e) {
    out << fmt::format("{}->{} [label={}];\n", count_at(edges, 0, e), count_at(edges, 1, e),
                       dot_string(edges.columns[label_column].at(e)));
  }
  out << "}\n";
}

void write_graphml(std::ostream& out, const Document& graph) {
  const Listing& vertices = graph.vertices;
  const Listing& edges = graph.edges;
  const auto declare = [&](const char* owner, const Listing::Column& column, const char* type) {
    out << fmt::format("  <key id=\"{1}\" for=\"{0}\" attr.name=\"{1}\" attr.type=\"{2}\" />\n",
                       owner, column.heading.key, type);
  };
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
         "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n";
  if (!graph.notes.empty()) {
    out << "  <desc>" << escape_xml(as_plain(in_a_row(note_sentences(graph.notes, graph.spelling))))
        << "</desc>\n";
  }
  for (std::size_t c = 0; c < vertices.columns.size(); ++c)
    declare("node", vertices.columns[c], c == name_column ? "string" : "long");
  declare("edge", edges.columns[label_column], "string");
  out << "  <graph id=\"G\" edgedefault=\"directed\">\n";
  for (std::size_t v = 0; v < vertices.rows && out; ++v) {
    out << fmt::format("    <node id=\"n{}\">\n", v);
    for (const Listing::Column& column : vertices.columns) out << graphml_data(column, v);
    out << "    </node>\n";
  }
  for (std::size_t e = 0; e < edges.rows && out; ++e) {
    out << fmt::format("    <edge id=\"e{}\" source=\"n{}\" target=\"n{}\">\n{}    </edge>\n", e,
                       count_at(edges, 0, e), count_at(edges, 1, e),
                       graphml_data(edges.columns[label_column], e));
  }
  out << "  </graph>\n</graphml>\n";
}

}  // namespace overfit
