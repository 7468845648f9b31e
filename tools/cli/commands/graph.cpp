#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/matrix_input.hpp"
#include "overfit/io/write_graph.hpp"

namespace overfit::cli {
namespace {

Formats graph_formats() {
  Formats formats = table_formats();
  formats.insert(formats.end(), {Format::dot, Format::graphml});
  return formats;
}

Options hasse_options() {
  return {{"--hasse", "", "The Hasse diagram: an edge to each least column that contains another"},
          {"--max-edges", "N",
           fmt::format("Refuse a Hasse diagram past this size (default: {})",
                       HasseOptions{}.max_edges)}};
}

HasseDiagram chosen_hasse_diagram(const Arguments& arguments, Console& console) {
  HasseOptions options{.run = chosen_run_control(arguments, console)};
  const long most = arguments.optional_integer("--max-edges").value_or(options.max_edges);
  if (most < 0) throw InputError(fmt::format("--max-edges: {} is negative", most));
  options.max_edges = most;
  return hasse_diagram(chosen_matrix(arguments, console), options);
}

ExitStatus run_graph(const Arguments& arguments, Console& console) {
  const Format format = chosen_format(arguments, graph_formats());
  if (arguments.has("--hasse")) {
    write_graph(console.out(), chosen_hasse_diagram(arguments, console), format);
    return exit_done;
  }
  if (arguments.has("--max-edges")) throw InputError("--max-edges needs --hasse");
  const GraphOptions options{.run = chosen_run_control(arguments, console)};
  const FamilyGraph graph = family_graph(chosen_matrix(arguments, console), options);
  write_graph(console.out(), graph, format);
  return exit_done;
}

Command graph_command() {
  return {.name = "graph",
          .summary = "The graph of classifiers that differ on one object, and its profiles",
          .example =
              "overfit graph errors.csv\n"
              "overfit graph errors.csv --format dot | dot -Tsvg > graph.svg",
          .options = matrix_options() + hasse_options() + format_option(graph_formats()) +
                     threads_option(),
          .run = run_graph};
}

const Registration graph_registration(graph_command);

}  // namespace
}  // namespace overfit::cli
