#include "overfit/io/write_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ostream>

#include "exact/quote.hpp"
#include "io/write/graph_files.hpp"
#include "io/write/json.hpp"
#include "io/write/record.hpp"

namespace overfit {
namespace {

/// The least and the greatest of some counts.
struct CountRange {
  long least = ErrorMatrix::max_objects;
  long most = 0;

  void include(long count) {
    least = std::min(least, count);
    most = std::max(most, count);
  }

  [[nodiscard]] std::string text() const {
    return least == most ? std::to_string(least) : fmt::format("{} to {}", least, most);
  }
};

struct LayerSummary {
  long classifiers = 0;
  long sources = 0;
  long edges_up = 0;
  CountRange upper;
  CountRange lower;
  CountRange inferiority;
};

Table graph_layer_table(const FamilyGraph& graph) {
  std::map<long, LayerSummary> layers;
  for (const GraphVertex& vertex : graph.vertices) {
    LayerSummary& layer = layers[vertex.errors];
    ++layer.classifiers;
    layer.sources += vertex.lower == 0 ? 1 : 0;
    layer.edges_up += vertex.upper;
    layer.upper.include(vertex.upper);
    layer.lower.include(vertex.lower);
    layer.inferiority.include(vertex.inferiority);
  }
  Table table{.headings = {{"errors", "", "$m$"},
                           {"classifiers", "", "$\\Delta(m)$"},
                           {"sources"},
                           {"edges up"},
                           {"upper", "", "$u$"},
                           {"lower", "", "$d$"},
                           {"inferiority", "", "$r$"}}};
  for (const auto& [errors, layer] : layers) {
    table.rows.push_back({errors, layer.classifiers, layer.sources, layer.edges_up,
                          layer.upper.text(), layer.lower.text(), layer.inferiority.text()});
  }
  return table;
}

LongTable graph_vertex_table(const FamilyGraph& graph) {
  const auto row = [&](std::size_t column) {
    const GraphVertex& vertex = graph.vertices[column];
    return std::vector<Cell>{graph.matrix.name(column),
                             vertex.errors,
                             vertex.upper,
                             vertex.lower,
                             vertex.inferiority,
                             static_cast<long>(vertex.component + 1)};
  };
  return {{{"name"}, {"errors"}, {"upper"}, {"lower"}, {"inferiority"}, {"component"}},
          graph.vertices.size(),
          row};
}

/// "3: 'a1', 'a7', 'a9'", cut to a line.
std::string counted_names(const ErrorMatrix& matrix, const std::vector<std::size_t>& columns) {
  constexpr std::size_t room = 64;
  std::string text = std::to_string(columns.size());
  const char* gap = ": ";
  for (const std::size_t column : columns) {
    const std::string name = quote(matrix.name(column));
    if (text.size() + name.size() > room) return text + gap + "...";
    text += gap + name;
    gap = ", ";
  }
  return text;
}

void write_graph_as_text(std::ostream& out, const FamilyGraph& graph) {
  constexpr std::size_t layers_shown = 14;
  std::vector<std::size_t> sizes(graph.components);
  for (const GraphVertex& vertex : graph.vertices) ++sizes[vertex.component];
  std::string components = std::to_string(graph.components);
  if (graph.components > 1) {
    components += fmt::format(", the largest of size {}", std::ranges::max(sizes));
  }
  write_record(out,
               {{{"objects"}, graph.matrix.objects()},
                {{"vertices"}, std::ssize(graph.vertices)},
                {{"edges"}, std::ssize(graph.edges)},
                {{"components"}, components},
                {{"sources"}, counted_names(graph.matrix, graph.sources)},
                {{"minimal"}, counted_names(graph.matrix, graph.minimal)}},
               Format::text);
  out << '\n';
  Table layers = graph_layer_table(graph);
  const std::size_t all = layers.rows.size();
  layers.rows.resize(std::min(all, layers_shown));
  write_table(out, layers, Format::text);
  if (all > layers_shown) {
    out << fmt::format("These are the lowest {} of {} layers; the other formats hold them all.\n",
                       layers_shown, all);
  }
}

void write_graph_as_json(std::ostream& out, const FamilyGraph& graph) {
  const auto names = [&](const std::vector<std::size_t>& columns) {
    Json list = Json::array();
    for (const std::size_t column : columns) list.push_back(graph.matrix.name(column));
    return list;
  };
  Json object = {{"format", json_format_version},     {"objects", graph.matrix.objects()},
                 {"vertices", graph.vertices.size()}, {"edges", graph.edges.size()},
                 {"components", graph.components},    {"sources", names(graph.sources)},
                 {"minimal", names(graph.minimal)},   {"profile", graph.profile}};
  Json& counts = object["connectivity_profile"];
  for (const auto& [errors, upper, classifiers] : graph.connectivity_profile) {
    counts.push_back({{"errors", errors}, {"upper", upper}, {"classifiers", classifiers}});
  }
  LongLists lists;
  object["classifiers"] = lists.records(graph_vertex_table(graph));
  write_json(out, object, lists);
}

}  // namespace

void write_graph(std::ostream& out, const FamilyGraph& graph, Format format) {
  if (format == Format::text) return write_graph_as_text(out, graph);
  if (format == Format::json) return write_graph_as_json(out, graph);
  if (format == Format::csv) return write_table(out, graph_vertex_table(graph), format);
  if (format == Format::latex) return write_table(out, graph_layer_table(graph), format);
  write_graph_file(out, graph, format);
}

}  // namespace overfit
