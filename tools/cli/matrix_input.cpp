#include "cli/matrix_input.hpp"

#include <iostream>

#include "cli/layout_input.hpp"
#include "exact/quote.hpp"
#include "overfit/families/ten_points.hpp"
#include "overfit/io/read_matrix.hpp"

namespace overfit::cli {
namespace {

RecordFields record_fields_named(const std::string& text) {
  const std::vector<std::string> names = split_list(text);
  if (names.size() != 3) throw InputError(quote(text) + " is not three names, ITEM,SYSTEM,VALUE");
  return {names[0], names[1], names[2]};
}

Options matrix_reading_options() {
  return Options{{"--transpose", "", "The file has a row for each classifier"},
                 {"--correct", "", "1 means right, and 0 an error"},
                 {"--long", "ITEM,SYSTEM,VALUE",
                  "The file has a record for each answer, as CSV or JSON Lines"},
                 {"--predictions", "LABEL",
                  "The columns hold predicted classes, and this one the true class"},
                 {"--missing", "drop|error",
                  "For a missing or fractional cell: leave its object out, or count an error "
                  "(default: refuse)"}} +
         layout_options();
}

}  // namespace

Options matrix_options() {
  return Options{{"MATRIX", "",
                  "A row for each object, a column for each classifier, 1 for an error. '-' is "
                  "standard "
                  "input (default: the built-in ten-point example)"}} +
         matrix_reading_options();
}

ErrorMatrix chosen_matrix(const Arguments& arguments, Console& console) {
  if (!arguments.has("MATRIX")) {
    for (const Option& option : matrix_reading_options()) {
      if (arguments.has(option.name)) throw InputError(option.name + " needs a MATRIX to read");
    }
    console.note("no MATRIX given: using the built-in 92 linear classifiers on ten points");
    return ten_points_matrix();
  }
  MatrixReadOptions options{.transpose = arguments.has("--transpose"),
                            .correct = arguments.has("--correct"),
                            .missing = chosen_missing(arguments),
                            .layout = chosen_layout(arguments),
                            .run = console.run_control()};
  if (arguments.has("--long")) options.records = arguments.parsed("--long", record_fields_named);
  if (arguments.has("--predictions")) options.predictions = arguments.text("--predictions");
  const std::string& path = arguments.text("MATRIX");
  const MatrixFile file =
      path == "-" ? read_matrix(std::cin, "standard input", options) : read_matrix(path, options);
  for (const std::string& note : file.notes) console.note(note);
  return file.matrix;
}

}  // namespace overfit::cli
