// The declarations of an ARFF file (Weka, OpenML) or a KEEL file, and the words of their lines.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "io/read/source.hpp"

namespace overfit::reading {

struct ArffWord {
  std::string text;
  /// One of , { } if the word is that mark, and otherwise 0.
  char mark = 0;
};

/// Appends the words before a line's comment, without their quotes and escapes.
void append_arff_words(const Source& source, const Line& line, std::vector<ArffWord>& words);

struct ArffAttribute {
  bool is_number = false;
  /// Those of a nominal attribute, as `plain_label` writes them.
  std::unordered_set<std::string> values;
  /// What a sparse row leaves unsaid: 0, the first nominal value, or a missing one.
  std::string zero = "?";
};

struct ArffHeader {
  std::vector<std::string> names;
  std::vector<ArffAttribute> attributes;
  /// KEEL's lists.
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  /// The line of @data.
  long last_line = 0;
};

/// Whether the first line after `skip` that is no comment is a declaration. Leaves the source
/// rewound.
[[nodiscard]] bool looks_like_arff(Source& source, long skip);

/// Reads up to @data. Throws InputError for a declaration that is unknown, relational or cut.
[[nodiscard]] ArffHeader read_arff_header(Source& source, long skip);

}  // namespace overfit::reading
