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

ExitStatus run_graph(const Arguments& arguments, Console& console) {
  const Format format = chosen_format(arguments, graph_formats());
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
          .options = matrix_options() + format_option(graph_formats()) + threads_option(),
          .run = run_graph};
}

const Registration graph_registration(graph_command);

}  // namespace
}  // namespace overfit::cli
