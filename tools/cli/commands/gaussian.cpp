#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/counted_data.hpp"
#include "cli/counting_options.hpp"
#include "overfit/io/write_regularisation.hpp"

namespace overfit::cli {
namespace {

ExitStatus run_gaussian(const Arguments& arguments, Console& console) {
  const Format format = chosen_format(arguments);
  check_sampling_options(arguments);
  // Only JSON shows the probability of failure, which takes two more counts for each sigma.
  RegularisationOptions options{.occam = {.count_failures = format == Format::json},
                                .counting = chosen_counting(arguments, console),
                                .confidence = chosen_confidence(arguments)};
  if (arguments.has("--eta")) options.occam.eta = arguments.rational("--eta");
  const std::vector<Rational> sigmas = arguments.rationals("--sigma");
  WeightGridOptions grid{.intercept = !arguments.has("--no-intercept"),
                         .max_work_seconds = options.counting.max_work_seconds,
                         .run = options.counting.run};
  grid.radius = arguments.optional_integer("--radius").value_or(grid.radius);

  const auto [data, positive] = chosen_labelled_data(arguments, console);
  const ErrorMatrix matrix =
      linear_family(data, positive, {.intercept = grid.intercept, .family = {.run = grid.run}})
          .matrix();
  const Regularisation result =
      compare_sigmas(weight_grid(matrix, data, positive, grid), sigmas, options);
  for (const std::string& note : result.notes) console.note(note);
  write_regularisation(console.out(), result, format);
  return exit_done;
}

Command gaussian_command() {
  return {
      .name = "gaussian",
      .summary = "L2 regularisation as Occam's razor: a Gaussian prior on linear classifiers",
      .example = "overfit gaussian ten_points.csv --sigma 0.1,0.5,2",
      .options = Options{{"--sigma", "LIST", "The prior's widths, in steps of the grid", true},
                         {"--radius", "R", "Weights are whole numbers from -R to R (default: 20)"},
                         {"--no-intercept", "", "Hyperplanes through the origin"}} +
                 format_option() + counted_data_options(),
      .run = run_gaussian};
}

const Registration gaussian_registration(gaussian_command);

}  // namespace
}  // namespace overfit::cli
