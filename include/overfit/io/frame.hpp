#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "overfit/exact/numbers.hpp"

namespace overfit {

/// A table in memory, which `read_matrix`, `read_data` and `read_prior` judge as they do a file.
///
///   read_matrix(Frame{{{"svm", std::vector{false, true}}, {"tree", std::vector{true, true}}}})
struct Frame {
  /// A float stands for the shortest decimal that rounds to it, and a string for a file's cell.
  /// `std::monostate` and NaN are missing.
  using Value =
      std::variant<std::monostate, bool, std::int64_t, float, double, Rational, std::string>;

  struct Column {
    /// If all names are empty, the frame has no header.
    std::string name;
    std::variant<std::vector<bool>, std::vector<std::uint8_t>, std::vector<std::int64_t>,
                 std::vector<float>, std::vector<double>, std::vector<std::string>,
                 std::vector<Value>>
        values;
  };

  /// All of one length.
  std::vector<Column> columns;
  /// A name for each row, or none. It is no column: it gives the ids if the first column does not.
  std::vector<std::string> index;
  std::string index_name;
  /// Stands for the frame in messages.
  std::string title = "the table";
};

using PathOrFrame = std::variant<std::string, Frame>;

}  // namespace overfit
