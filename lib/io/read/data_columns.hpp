// Which columns of a data file hold the class and the features, and whether they look the part.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "io/read/columns.hpp"
#include "io/read/table.hpp"

namespace overfit::reading {

inline constexpr std::size_t max_feature_values = 10'000'000;

/// The number of objects of each class, in the order in which the classes first appear.
using ClassSizes = std::vector<std::pair<std::string, std::size_t>>;

/// The used columns are the features.
struct DataColumns : Columns {
  /// Those that could be the class.
  std::vector<std::size_t> free;
  std::size_t label = 0;
  /// The options or the file say which it is.
  bool label_is_given = false;
};

/// Nameless columns become x1, x2, ... Throws InputError if the options name no such columns.
[[nodiscard]] DataColumns data_columns(const Table& table, std::vector<std::string> names,
                                       const ReadOptions& options);

/// A class that looks measured, and features that only number the objects or repeat the class.
void doubt_data(const Table& table, const DataColumns& columns, const DataSet& data,
                const ClassSizes& classes, const ReadOptions& options);

/// False where `ids=yes` would move a name such as x2, which the options use, to another column.
[[nodiscard]] bool may_advise_ids(const Table& table, const ReadOptions& options);

/// For a last line that ends in a number.
[[nodiscard]] Note unended_line();

}  // namespace overfit::reading
