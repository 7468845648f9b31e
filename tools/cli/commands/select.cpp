#include <fmt/core.h>

#include <algorithm>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/counted_data.hpp"
#include "cli/counting_options.hpp"
#include "cli/data_input.hpp"
#include "cli/figure_options.hpp"
#include "cli/matrix_input.hpp"
#include "cli/object_choice.hpp"
#include "exact/quote.hpp"
#include "overfit/io/figure.hpp"
#include "overfit/io/write_selection.hpp"

namespace overfit::cli {
namespace {

Options level_options() {
  return {{"--family", "NAME",
           "linear (default): level h has the first h features; conjunction: level h has rank h"},
          {"--levels", "N", "How many (default: one for each of --features, or else up to 3)"},
          {"--no-intercept", "", "Hyperplanes through the origin"},
          {"--max-classifiers", "N",
           fmt::format("Refuse a level past this size (default: {})",
                       FamilyOptions{}.max_classifiers)}};
}

Options options_not_among(Options options, const Options& others) {
  std::erase_if(options, [&](const Option& option) {
    return std::ranges::count(others, option.name, &Option::name) > 0;
  });
  return options;
}

Options options_for_matrices_only() {
  return options_not_among(matrix_options(), data_options() + Options{{"MATRIX"}});
}

void refuse_given(const Arguments& arguments, const Options& options, const char* complaint) {
  for (const Option& option : options) {
    if (arguments.has(option.name)) throw InputError(option.name + complaint);
  }
}

std::vector<Level> levels_from_matrices(const Arguments& arguments, Console& console) {
  refuse_given(arguments,
               options_not_among(data_options() + object_options() + level_options(),
                                 matrix_options() + counting_options()),
               " cannot go with --matrices");
  std::vector<Level> levels;
  Arguments one = arguments;
  for (const std::string& path : arguments.list("--matrices")) {
    one.set("MATRIX", {path});
    levels.push_back({path, chosen_matrix(one, console)});
  }
  return levels;
}

std::vector<Level> levels_from_data(const Arguments& arguments, const RunControl& run,
                                    Console& console) {
  if (!arguments.has("DATA")) throw InputError("give DATA or --matrices");
  refuse_given(arguments, options_for_matrices_only(), " needs --matrices");
  const std::string family = arguments.has("--family") ? arguments.text("--family") : "linear";
  if (family != "linear" && family != "conjunction") {
    throw InputError(fmt::format("--family: {} is not one of linear, conjunction", quote(family)));
  }
  if (family != "linear") refuse_given(arguments, {{"--no-intercept"}}, " needs --family linear");
  FamilyOptions options{.run = run};
  if (const auto limit = arguments.optional_integer("--max-classifiers")) {
    if (*limit < 1) throw InputError(fmt::format("--max-classifiers: {} is not 1 or more", *limit));
    options.max_classifiers = *limit;
  }
  const std::optional<long> count = arguments.optional_integer("--levels");
  const auto [data, positive] = chosen_labelled_data(arguments, console);
  const auto features = static_cast<long>(data.features());
  if (family == "conjunction") {
    return conjunction_levels(data, positive, count.value_or(std::min(3L, 2 * features)), options);
  }
  const long usual = arguments.has("--features") ? features : std::min(3L, features);
  if (!count && usual < features) {
    console.note(
        fmt::format("took the first {} of {} features; --levels takes more", usual, features));
  }
  return linear_levels(data, positive, count.value_or(usual),
                       {.intercept = !arguments.has("--no-intercept"), .family = options});
}

ExitStatus run_select(const Arguments& arguments, Console& console) {
  const Format format = chosen_format(arguments);
  check_sampling_options(arguments);
  SelectionOptions options{.train = arguments.optional_integer("--train"),
                           .counting = chosen_counting(arguments, console),
                           .confidence = chosen_confidence(arguments)};
  if (arguments.has("--eta")) options.eta = arguments.rational("--eta");
  if (arguments.has("--penalty"))
    options.penalty = arguments.parsed("--penalty", srm_penalty_named);
  const auto folder = chosen_figure_folder(arguments);
  const std::vector<Level> levels =
      arguments.has("--matrices") ? levels_from_matrices(arguments, console)
                                  : levels_from_data(arguments, options.counting.run, console);
  const Selection selection = select_level(levels, options);
  write_selection(console.out(), selection, format);
  if (folder) save_figures(selection_figures(selection), *folder);
  return exit_done;
}

Command select_command() {
  Options options =
      level_options() +
      Options{{"--matrices", "A,B", "In place of DATA: nested error matrices, the smallest first"},
              {"--penalty", "NAME",
               "capacity (default) or finite, which need l = k; or serfling, for any sizes"},
              {"--train", "N", "Objects in training, l (default: half of them, rounded down)"}} +
      figures_option("the curves by level") + format_option() + counted_data_options() +
      options_for_matrices_only();
  std::ranges::find(options, "DATA", &Option::name)->required = false;
  return {.name = "select",
          .summary = "Structural risk minimisation over nested families, beside the truth",
          .example =
              "overfit select wdbc.csv --objects 24\n"
              "overfit select iris.csv --positive versicolor --family conjunction --engine sample\n"
              "overfit select --matrices small.csv,large.csv --penalty finite",
          .options = options,
          .run = run_select};
}

const Registration select_registration(select_command);

}  // namespace
}  // namespace overfit::cli
