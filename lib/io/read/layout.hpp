// Whether the first row of a table is a header, and whether its first column holds ids.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/table.hpp"

namespace overfit::reading {

enum class Holds { bits, numbers, classes };

/// What a reader knows of its table before it has seen it.
struct Expectation {
  Holds cells;
  /// The columns that the options name. They are no ids, and their names show a header.
  std::vector<std::string> named;
  bool may_have_ids = true;
  /// Whether a text is a class, if those are known already.
  std::function<bool(std::string_view)> is_class;
};

/// The options and the format come first. Otherwise each cell of the first row is compared with the
/// column below it. Where that settles nothing, the input gets a doubt and the row is an object.
/// Throws InputError for a row of both names and values, and for a header of several rows.
[[nodiscard]] Layout layout_of(const Table& table, const Expectation& expected);

}  // namespace overfit::reading
