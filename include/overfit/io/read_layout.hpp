#pragma once

#include <optional>
#include <string>
#include <vector>

#include "overfit/exact/note.hpp"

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
  /// Such as "cp1251", as ICU names it. A byte-order mark overrules it. Default: UTF-8 or UTF-16.
  std::optional<std::string> encoding;
};

/// What to do about a cell that is empty, NA, NaN or the like.
enum class Missing {
  refuse,  ///< Throw InputError, naming its line and column.
  drop,    ///< Leave its object out.
  error,   ///< Count it as the classifier's error. For a matrix only.
};

/// What a reader made of its input.
struct ReadFindings {
  /// As it was given or found. What the input's format lacks is unset.
  TableLayout layout;
  /// Counted from 1; 0 if no line holds the names.
  long header_line = 0;
  /// Left out for a missing cell.
  long dropped_objects = 0;
  /// The first says what was read. `RunControl::note` is told each of them too.
  std::vector<Note> notes;
};

}  // namespace overfit
