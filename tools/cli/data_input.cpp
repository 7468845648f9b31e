#include "cli/data_input.hpp"

#include <iostream>
#include <utility>

#include "overfit/io/read_data.hpp"

namespace overfit::cli {

Options data_options() {
  return {
      {"DATA", "", "A row for each object: a table, LIBSVM or .npy. '-' is standard input", true},
      {"--label", "COLUMN", "The column of classes, by name or position (default: the last)"},
      {"--features", "A,B", "The features, by name or position (default: all other columns)"}};
}

DataSet chosen_data(const Arguments& arguments, Console& console) {
  DataReadOptions options{.run = console.run_control()};
  if (arguments.has("--label")) options.label = arguments.text("--label");
  if (arguments.has("--features")) options.features = arguments.list("--features");
  const std::string& path = arguments.text("DATA");
  DataFile file =
      path == "-" ? read_data(std::cin, "standard input", options) : read_data(path, options);
  for (const std::string& note : file.notes) console.note(note);
  return std::move(file.data);
}

}  // namespace overfit::cli
