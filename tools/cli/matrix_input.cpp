#include "cli/matrix_input.hpp"

#include "cli/layout_input.hpp"
#include "cli/peeked_input.hpp"
#include "exact/quote.hpp"
#include "io/result/result_start.hpp"
#include "overfit/families/ten_points.hpp"
#include "overfit/io/read_matrix.hpp"
#include "overfit/io/saved_result.hpp"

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

void refuse_reading_options(const Arguments& arguments) {
  for (const Option& option : matrix_reading_options()) {
    if (arguments.has(option.name)) throw InputError(option.name + " needs a matrix file to read");
  }
}

}  // namespace

Options matrix_options() {
  return Options{{"MATRIX", "",
                  "A row for each object, a column for each classifier, 1 for an error; or a saved "
                  "result. '-' is standard input (default: the built-in ten-point example)"}} +
         matrix_reading_options();
}

MatrixInput chosen_input(const Arguments& arguments, Console& console) {
  if (!arguments.has("MATRIX")) {
    refuse_reading_options(arguments);
    console.note("no MATRIX given: using the built-in 92 linear classifiers on ten points");
    return {ten_points_matrix()};
  }
  MatrixReadOptions options{.transpose = arguments.has("--transpose"),
                            .correct = arguments.has("--correct"),
                            .missing = chosen_missing(arguments),
                            .layout = chosen_layout(arguments),
                            .run = console.run_control()};
  if (arguments.has("--long")) options.records = arguments.parsed("--long", record_fields_named);
  if (arguments.has("--predictions")) options.predictions = arguments.text("--predictions");
  PeekedInput input(arguments.text("MATRIX"));
  if (starts_like_result(input.start())) {
    refuse_reading_options(arguments);
    const Laws laws = read_result(input.stream(), input.name());
    console.note(printable(input.name()) + ": a saved result");
    return {laws.law.matrix(), laws};
  }
  const MatrixFile file = read_matrix(input.stream(), input.name(), options);
  MatrixInput read{file.matrix};
  const std::string prefix = printable(input.name()) + ": ";
  for (const std::string& note : file.notes) {
    console.note(note);
    read.notes.push_back(note.substr(note.starts_with(prefix) ? prefix.size() : 0));
  }
  return read;
}

}  // namespace overfit::cli
