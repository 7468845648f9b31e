#include "cli/data_input.hpp"

#include <iostream>
#include <utility>

#include "cli/layout_input.hpp"
#include "overfit/io/read_data.hpp"

namespace overfit::cli {

Options data_options() {
  return Options{
             {"DATA", "", "A row for each object: a table, LIBSVM or .npy. '-' is standard input",
              true},
             {"--label", "COLUMN",
              "The column of classes, by name or position (default: the last)"},
             {"--features", "A,B",
              "The features, by name or position (default: all other columns)"},
             {"--missing", "drop",
              "Leave out each object that has a missing cell (default: refuse)"},
             {"--exact-labels", "",
              "Take each label as written, so that 1 and 1.0 are two classes"},
             {"--decimal", "point|comma", "The decimal mark; the other may then group thousands"}} +
         layout_options();
}

DataSet chosen_data(const Arguments& arguments, Console& console) {
  DataReadOptions options{.missing = chosen_missing(arguments),
                          .exact_labels = arguments.has("--exact-labels"),
                          .layout = chosen_layout(arguments),
                          .run = console.run_control()};
  if (arguments.has("--label")) options.label = arguments.text("--label");
  if (arguments.has("--features")) options.features = arguments.list("--features");
  const std::string& path = arguments.text("DATA");
  DataFile file =
      path == "-" ? read_data(std::cin, "standard input", options) : read_data(path, options);
  for (const std::string& note : file.notes) console.note(note);
  return std::move(file.data);
}

}  // namespace overfit::cli
