#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "analysis/losses.hpp"
#include "io/report/axes.hpp"
#include "io/report/figures.hpp"
#include "io/report/layered_layout.hpp"
#include "io/write/number_text.hpp"

namespace overfit::report {
namespace {

/// Vertex v of the drawing is column `columns[v]`.
struct DrawnGraph {
  std::vector<std::size_t> columns;
  Layers layers;
  std::vector<GraphEdge> edges;
  bool last_layer_is_cut = false;
};

/// Whole layers while they fit. If that leaves little to see, the most chosen of the next one too.
DrawnGraph lowest_layers(const Analysis& analysis, const RunControl& run) {
  constexpr long widest_layer = 64;
  constexpr std::size_t most_layers = 12;
  constexpr std::size_t few_vertices = 20;
  const ErrorMatrix& matrix = analysis.matrix;
  std::vector<std::size_t> order = columns_by_errors(matrix);
  DrawnGraph graph;
  for (auto first = order.begin();
       first != order.end() && !graph.last_layer_is_cut && graph.layers.size() < most_layers;) {
    auto end = std::find_if(first, order.end(), [&](std::size_t a) {
      return matrix.errors(a) != matrix.errors(*first);
    });
    if (end - first > widest_layer) {
      if (graph.columns.size() >= few_vertices) break;
      std::ranges::stable_sort(first, end, std::greater{},
                               [&](std::size_t a) { return share_shown(analysis.chosen[a]); });
      end = first + widest_layer;
      graph.last_layer_is_cut = true;
    }
    graph.layers.emplace_back();
    for (; first != end; ++first) {
      graph.layers.back().push_back(graph.columns.size());
      graph.columns.push_back(*first);
    }
  }
  graph.edges = family_graph(matrix.select(graph.columns), {run}).edges;
  graph.layers = untangled(graph.layers, graph.edges);
  return graph;
}

struct ChoiceShade {
  const char* label;
  std::string_view colour;
};

constexpr std::array<ChoiceShade, 5> choice_shades{{{"0", colour::white},
                                                    {"under 0.001", "#d3e4f3"},
                                                    {"from 0.001", "#8bbfdd"},
                                                    {"from 0.01", "#3484bf"},
                                                    {"from 0.1", "#08306b"}}};

std::string_view shade_of(const Quantity& chosen) {
  const Rational q = share_shown(chosen);
  std::size_t shade = q > 0 ? 1 : 0;
  for (const long one_in : {1000, 100, 10}) shade += q * one_in >= 1 ? 1 : 0;
  return choice_shades[shade].colour;
}

/// Empty if all of it is drawn.
std::string part_drawn(const Analysis& analysis, const DrawnGraph& graph) {
  if (graph.columns.size() == analysis.matrix.classifiers()) return "";
  return fmt::format("Only the lowest {}{}: {} of {}.",
                     graph.layers.size() == 1 ? "layer" : counted(graph.layers.size(), "layer"),
                     graph.last_layer_is_cut ? ", the last in part" : "", graph.columns.size(),
                     counted(analysis.matrix.classifiers(), "classifier"));
}

double draw_graph_heading(Svg& svg, const Analysis& analysis, const std::string& part) {
  double top = 6;
  if (has_choices(analysis)) {
    const std::string_view remark = choices_remark(analysis);
    std::vector<LegendEntry> legend{
        {formula(fmt::format("$q$($a$){}{}:", remark.empty() ? "" : ", ", remark)), {.width = 0}}};
    for (const ChoiceShade& shade : choice_shades) {
      legend.push_back({formula(shade.label), {shade.colour}, LegendEntry::Sample::disc});
    }
    top = draw_legend(svg, legend, figure_width, top);
  }
  if (part.empty()) return top;
  svg.text({figure_width / 2, top + 10}, formula(part), {Anchor::middle, colour::grey});
  return top + 20;
}

/// On a white patch, so that no edge strikes it through.
void draw_vertex_name(Svg& svg, Point at, const Label& name) {
  svg.rectangle({at.x - 1, at.y - 7, at.x + name.width, at.y + 7}, colour::white);
  svg.text(at, name);
}

/// A row for each vertex, with dx = dy = 0, and one for each edge, which starts at (x, errors).
Table graph_table(const Analysis& analysis, const DrawnGraph& graph,
                  const std::vector<Point>& places) {
  Table table{.headings = {{"classifier"}, {"x"}, {"errors"}, {"dx"}, {"dy"}}};
  if (has_choices(analysis)) table.headings.push_back({"probability"});
  const auto add_row = [&](std::size_t from, std::size_t to) {
    const std::size_t a = graph.columns[from];
    const auto x = [&](std::size_t vertex) { return static_cast<long>(places[vertex].x); };
    table.rows.push_back({static_cast<long>(a + 1), x(from), analysis.matrix.errors(a),
                          x(to) - x(from), from == to ? 0L : 1L});
    if (has_choices(analysis)) table.rows.back().emplace_back(analysis.chosen[a]);
  };
  for (std::size_t vertex = 0; vertex < places.size(); ++vertex) add_row(vertex, vertex);
  for (const GraphEdge& edge : graph.edges) add_row(edge.from, edge.to);
  return table;
}

}  // namespace

Figure graph_figure(const Analysis& analysis, const RunControl& run) {
  const ErrorMatrix& matrix = analysis.matrix;
  const DrawnGraph graph = lowest_layers(analysis, run);
  const std::string part = part_drawn(analysis, graph);
  Svg svg;
  const double top = draw_graph_heading(svg, analysis, part) + 20;

  const auto layer_label = [&](std::size_t vertex) {
    return formula(fmt::format("$m$ = {}", matrix.errors(graph.columns[vertex])));
  };
  const double left = layer_label(graph.columns.size() - 1).width + 12;
  const double room = figure_width - left - 6;
  const auto widest =
      static_cast<double>(std::ranges::max(graph.layers, {}, std::ranges::size).size());
  const auto layers = static_cast<double>(graph.layers.size());
  const double rise = graph.edges.empty() ? 26 : std::clamp(400 / layers, 28.0, 60.0);
  const double radius = std::min(6.0, 0.42 * room / widest);
  // Names go beside the vertices if every layer has room for them.
  const bool named = room / widest >= 90;
  const double slot = std::min(room / widest, 300.0);

  std::vector<Point> places(graph.columns.size());
  double y = top + rise * layers;
  for (const auto& layer : graph.layers) {
    y -= rise;
    svg.text({4, y}, layer_label(layer.front()));
    const auto size = static_cast<double>(layer.size());
    const double pitch = named ? slot : std::min(room / size, 2 * room / widest);
    double x = left + (room - pitch * size) / 2 + (named ? 2 * radius : pitch / 2);
    svg.line({{left, y}, {named ? x : left + room, y}}, {colour::faint, 0.8});
    for (const std::size_t vertex : layer) {
      places[vertex] = {x, y};
      x += pitch;
    }
  }
  for (const GraphEdge& edge : graph.edges) {
    svg.line({places[edge.from], places[edge.to]}, {"#888", 0.7});
  }
  std::vector<std::string> names;
  names.reserve(places.size());
  for (const std::size_t a : graph.columns) names.push_back(matrix.name(a));
  const std::vector<Label> labels = name_labels(names, slot - 3 * radius - 8);
  for (std::size_t vertex = 0; vertex < places.size(); ++vertex) {
    const std::size_t a = graph.columns[vertex];
    const Quantity& q = analysis.chosen[a];
    const Point at = places[vertex];
    svg.disc(at, radius, shade_of(q),
             matrix.name(a) + (q.has_value() ? ": q = " + rounded_text(q) : ""));
    if (named) draw_vertex_name(svg, {at.x + radius + 5, at.y}, labels[vertex]);
  }

  std::string caption = fmt::format(
      "The Hamming graph, in layers by the number of errors m{}. An edge joins two classifiers "
      "that differ on one object{}.",
      has_choices(analysis) ? ", shaded by the probability q(a) of being chosen" : "",
      graph.edges.empty() ? "; here there is none" : "");
  if (!part.empty()) caption += " " + part;
  return {"graph", caption,
          svg.finish(figure_width, top + rise * (layers - 1) + 16, "The Hamming graph"),
          csv_of(graph_table(analysis, graph, places))};
}

}  // namespace overfit::report
