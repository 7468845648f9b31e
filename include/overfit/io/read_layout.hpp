#pragma once

#include <optional>

namespace overfit {

/// How a text table is laid out. What is left unset is found from the file, and a file that could
/// be read in two ways is refused.
struct TableLayout {
  /// The character between cells; ' ' stands for any run of spaces and tabs.
  std::optional<char> separator;
  /// The decimal mark, '.' or ','. Once it is given, the other may group thousands.
  std::optional<char> decimal;
  /// Whether the first row holds the names of the columns.
  std::optional<bool> header;
  /// Whether the first column holds the names of the rows.
  std::optional<bool> ids;
  /// The number of lines above the table. Once it is given, no line is taken for a title.
  std::optional<long> skip;
};

/// What to do about a cell that is empty, NA, NaN or the like.
enum class Missing {
  refuse,  ///< Throw InputError, naming its line and column.
  drop,    ///< Leave its object out.
  error,   ///< Count it as the classifier's error. For a matrix only.
};

}  // namespace overfit
