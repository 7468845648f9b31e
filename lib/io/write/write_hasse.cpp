#include <fmt/format.h>

#include <map>
#include <ostream>

#include "io/write/graph_files.hpp"
#include "io/write/json.hpp"
#include "io/write/record.hpp"
#include "overfit/io/write_graph.hpp"

namespace overfit {
namespace {

LongTable hasse_edge_table(const HasseDiagram& diagram) {
  return {{{"from"}, {"to"}, {"objects"}}, diagram.edges.size(), [&](std::size_t i) {
            const HasseEdge& edge = diagram.edges[i];
            return std::vector<Cell>{diagram.matrix.name(edge.from), diagram.matrix.name(edge.to),
                                     objects_label(diagram.matrix, diagram.label(edge))};
          }};
}

void write_hasse_as_text(std::ostream& out, const HasseDiagram& diagram) {
  constexpr std::size_t sizes_shown = 14;
  const ErrorMatrix& matrix = diagram.matrix;
  write_record(out,
               {{{"objects"}, matrix.objects()},
                {{"vertices"}, static_cast<long>(matrix.classifiers())},
                {{"edges"}, std::ssize(diagram.edges)}},
               Format::text);
  std::map<long, long> by_size;
  for (const HasseEdge& edge : diagram.edges) {
    ++by_size[matrix.errors(edge.to) - matrix.errors(edge.from)];
  }
  if (by_size.empty()) return;
  Table table{.headings = {{"objects in label"}, {"edges"}}};
  for (const auto& [size, edges] : by_size) {
    if (table.rows.size() < sizes_shown) table.rows.push_back({size, edges});
  }
  out << '\n';
  write_table(out, table, Format::text);
  if (by_size.size() > sizes_shown) {
    out << fmt::format("These are the least {} of {} sizes; the other formats hold every edge.\n",
                       sizes_shown, by_size.size());
  }
}

void write_hasse_as_json(std::ostream& out, const HasseDiagram& diagram) {
  const ErrorMatrix& matrix = diagram.matrix;
  const auto cover = [&](std::size_t i) {
    const HasseEdge& edge = diagram.edges[i];
    std::vector<long> objects = diagram.label(edge);
    for (long& number : objects) ++number;
    return Json{
        {"from", matrix.name(edge.from)}, {"to", matrix.name(edge.to)}, {"objects", objects}};
  };
  LongLists lists;
  const Json object = {{"format", json_format_version},
                       {"objects", matrix.objects()},
                       {"vertices", matrix.classifiers()},
                       {"edges", diagram.edges.size()},
                       {"covers", lists.list(diagram.edges.size(), cover)}};
  write_json(out, object, lists);
}

}  // namespace

void write_graph(std::ostream& out, const HasseDiagram& diagram, Format format) {
  if (format == Format::text) return write_hasse_as_text(out, diagram);
  if (format == Format::json) return write_hasse_as_json(out, diagram);
  if (format == Format::dot || format == Format::graphml)
    return write_graph_file(out, diagram, format);
  write_table(out, hasse_edge_table(diagram), format);
}

}  // namespace overfit
