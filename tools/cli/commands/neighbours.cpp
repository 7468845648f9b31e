#include "overfit/families/neighbours.hpp"

#include "cli/amounts.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/data_input.hpp"
#include "cli/object_choice.hpp"
#include "overfit/families/subsample.hpp"
#include "overfit/io/write_neighbours.hpp"

namespace overfit::cli {
namespace {

ExitStatus run_neighbours(const Arguments& arguments, Console& console) {
  const Format format = chosen_format(arguments);
  NeighbourOptions options{.neighbours = arguments.optional_integer("--k").value_or(1),
                           .train = arguments.optional_integer("--train"),
                           .run = chosen_run_control(arguments, console)};
  if (arguments.has("--vote-ties")) {
    options.vote_ties = arguments.parsed("--vote-ties", vote_ties_named);
  }
  if (arguments.has("--max-work")) {
    options.max_work_seconds = arguments.parsed("--max-work", parse_seconds);
  }
  DataSet data = chosen_objects(chosen_data(arguments, console), arguments, console);
  if (arguments.has("--positive")) data = one_against_rest(data, arguments.text("--positive"));

  const NeighbourResult result = nearest_neighbours(data, options);
  const bool may_tie =
      options.neighbours > 1 && (options.neighbours % 2 == 0 || data.classes().size() > 2);
  if (may_tie && !arguments.has("--vote-ties")) {
    console.note("a tied vote goes to the class that appears first; --vote-ties has other rules");
  }
  write_neighbours(console.out(), result, format);
  return exit_done;
}

Command neighbours_command() {
  return {.name = "neighbours",
          .summary = "The exact CCV of k nearest neighbours, and the compactness profile",
          .example = "overfit neighbours wdbc.csv --k 5",
          .options = data_options() + object_options() +
                     Options{
                         {"--k", "N", "The neighbours that vote (default: 1)"},
                         {"--train", "N", "Objects in training, l (default: half, rounded down)"},
                         {"--vote-ties", "RULE",
                          "first: the class that appears first (default); pessimistic; optimistic"},
                         {"--max-work", "TIME",
                          "Refuse a job estimated at more time of one core (default: 100s)"},
                     } +
                     format_option() + threads_option(),
          .run = run_neighbours};
}

const Registration neighbours_registration(neighbours_command);

}  // namespace
}  // namespace overfit::cli
