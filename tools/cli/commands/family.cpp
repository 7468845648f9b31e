#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/data_input.hpp"
#include "cli/object_choice.hpp"
#include "exact/quote.hpp"
#include "overfit/families/conjunctions.hpp"
#include "overfit/families/linear.hpp"
#include "overfit/io/write_classifiers.hpp"
#include "overfit/io/write_matrix.hpp"

namespace overfit::cli {
namespace {

/// What every kind of family is built from.
struct FamilyJob {
  FamilyOptions options;
  DataSet data;
  std::string positive;
};

FamilyJob chosen_family_job(const Arguments& arguments, Console& console) {
  FamilyOptions options{.max_errors = arguments.optional_integer("--max-errors")};
  if (const auto limit = arguments.optional_integer("--max-classifiers")) {
    if (*limit < 1) throw InputError(fmt::format("--max-classifiers: {} is not 1 or more", *limit));
    options.max_classifiers = *limit;
  }
  if (arguments.has("--describe")) {
    const std::string& path = arguments.text("--describe");
    if (path == "-")
      throw InputError("--describe: '-' is not a file; the matrix takes standard output");
    if (std::error_code absent; std::filesystem::equivalent(path, arguments.text("DATA"), absent)) {
      throw InputError(fmt::format("--describe: {} is the data file", quote(path)));
    }
  }
  options.run = chosen_run_control(arguments, console);
  DataSet data = chosen_objects(chosen_data(arguments, console), arguments, console);
  std::string positive = chosen_positive(data, arguments, console);
  return {options, std::move(data), std::move(positive)};
}

template <typename Family>
ExitStatus print_family(const Family& family, const FamilyJob& job, const Arguments& arguments,
                        Console& console) {
  if (arguments.has("--describe")) {
    const std::string& path = arguments.text("--describe");
    std::ofstream file(path, std::ios::binary);
    if (file) write_classifiers(file, family, job.options.run);
    if (file) file.close();
    if (!file) {
      throw InputError(fmt::format("--describe: cannot write {}: {}", quote(path),
                                   std::generic_category().message(errno)));
    }
  }
  const ErrorMatrix& matrix = family.matrix();
  console.note(fmt::format("built a matrix of {} x {} (objects x classifiers); fewest errors: {}",
                           matrix.objects(), matrix.classifiers(), matrix.errors(0)));
  if (job.options.max_errors.value_or(matrix.objects()) < matrix.objects()) {
    console.note(fmt::format(
        "left out any with more than {} errors; this changes the probability of overfitting",
        *job.options.max_errors));
  }
  write_matrix(console.out(), matrix);
  return exit_done;
}

ExitStatus run_linear_family(const Arguments& arguments, Console& console) {
  const FamilyJob job = chosen_family_job(arguments, console);
  const LinearOptions options{.intercept = !arguments.has("--no-intercept"), .family = job.options};
  return print_family(linear_family(job.data, job.positive, options), job, arguments, console);
}

ExitStatus run_threshold_family(const Arguments& arguments, Console& console) {
  const FamilyJob job = chosen_family_job(arguments, console);
  return print_family(threshold_family(job.data, job.positive, job.options), job, arguments,
                      console);
}

ExitStatus run_stump_family(const Arguments& arguments, Console& console) {
  const FamilyJob job = chosen_family_job(arguments, console);
  return print_family(stump_family(job.data, job.positive, job.options), job, arguments, console);
}

ExitStatus run_conjunction_family(const Arguments& arguments, Console& console) {
  const long rank = arguments.optional_integer("--rank").value_or(2);
  const FamilyJob job = chosen_family_job(arguments, console);
  return print_family(conjunction_family(job.data, job.positive, rank, job.options), job, arguments,
                      console);
}

Options family_options(const Options& own) {
  return data_options() + object_options() + own +
         Options{
             {"--describe", "FILE", "Write each column's weights or conditions to this CSV file"},
             {"--max-errors", "M", "Keep only columns with at most M errors; this changes results"},
             {"--max-classifiers", "N",
              fmt::format("Refuse a family past this size (default: {})",
                          FamilyOptions{}.max_classifiers)},
         } +
         threads_option();
}

Command family_command() {
  const std::string two_irises = " iris.csv --classes versicolor,virginica";
  const std::string linear =
      "overfit family linear" + two_irises +
      " --features petal_length,petal_width --objects 30 | overfit analyze -";
  return {
      .name = "family",
      .summary = "The error matrix of a family of classifiers on a data set",
      .example = linear,
      .subcommands = {
          {.name = "linear",
           .summary = "Every hyperplane that passes through no object",
           .example = linear,
           .options = family_options({{"--no-intercept", "", "Hyperplanes through the origin"}}),
           .run = run_linear_family},
          {.name = "threshold",
           .summary = "\"Positive above the cut\" on one feature, for every cut",
           .example =
               "overfit family threshold iris.csv --positive virginica --features petal_width",
           .options = family_options({}),
           .run = run_threshold_family},
          {.name = "stump",
           .summary = "One cut on any feature, in either direction",
           .example = "overfit family stump" + two_irises + " --describe rules.csv",
           .options = family_options({}),
           .run = run_stump_family},
          {.name = "conjunction",
           .summary = "Positive where all of a few threshold conditions hold",
           .example = "overfit family conjunction iris.csv --positive versicolor --rank 3",
           .options = family_options({{"--rank", "R", "The most conditions (default: 2)"}}),
           .run = run_conjunction_family},
      }};
}

const Registration family_registration(family_command);

}  // namespace
}  // namespace overfit::cli
