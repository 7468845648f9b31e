#include "cli/matrix_input.hpp"

#include <iostream>

#include "overfit/families/ten_points.hpp"
#include "overfit/io/read_matrix.hpp"

namespace overfit::cli {

Options matrix_options() {
  return {{"MATRIX", "",
           "A row for each object, a column for each classifier, 1 for an error. '-' is standard "
           "input (default: the built-in ten-point example)"}};
}

ErrorMatrix chosen_matrix(const Arguments& arguments, Console& console) {
  if (!arguments.has("MATRIX")) {
    console.note("no MATRIX given: using the built-in 92 linear classifiers on ten points");
    return ten_points_matrix();
  }
  const std::string& path = arguments.text("MATRIX");
  const MatrixFile file = path == "-" ? read_matrix(std::cin, "standard input") : read_matrix(path);
  for (const std::string& note : file.notes) console.note(note);
  return file.matrix;
}

}  // namespace overfit::cli
