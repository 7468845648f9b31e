#include "cli/data_input.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#include "cli/layout_input.hpp"
#include "io/read/labels.hpp"
#include "overfit/io/read_data.hpp"

namespace overfit::cli {
namespace {

/// The reader writes "+1" and "1.0" as "1". A class that the user names keeps the user's spelling.
DataSet spelled_as_asked(DataSet data, const Arguments& arguments) {
  std::vector<std::string> asked = arguments.words("--positive");
  if (arguments.has("--classes")) {
    for (const std::string& name : arguments.list("--classes")) asked.push_back(name);
  }
  std::erase_if(asked, [](const std::string& name) { return reading::plain_label(name) == name; });
  if (asked.empty() || arguments.has("--exact-labels")) return data;
  std::vector<std::string> labels = data.labels();
  for (const std::string& name : asked)
    std::ranges::replace(labels, reading::plain_label(name), name);
  return {data.feature_names(), data.points(), std::move(labels), data.object_ids()};
}

}  // namespace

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
  return spelled_as_asked(std::move(file.data), arguments);
}

}  // namespace overfit::cli
