// A look at the first rows of a text, which settles its separator.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/read/tokeniser.hpp"

namespace overfit::reading {

struct SampleCell {
  std::string text;
  bool quoted = false;
};

/// A row's counts, and no more than its first cells.
struct SampleRow {
  static constexpr std::size_t kept_cells = 32;

  std::vector<SampleCell> cells;
  long line = 0;
  bool after_gap = false;  ///< An empty row stands above it.
  bool flawed = false;
  std::size_t width = 0;
  std::size_t margin = 0;  ///< The empty cells at its start.
  std::size_t extent = 0;  ///< The cells up to the last that is not empty.
  std::size_t filled = 0;
  std::size_t values = 0;

  /// An empty cell past the end.
  [[nodiscard]] const SampleCell& at(std::size_t column) const;
  /// Starts with '#' or '%', so it may be a comment.
  [[nodiscard]] bool marked() const;
};

[[nodiscard]] SampleRow summarised(const Row& row, bool after_gap = false);

struct Sample {
  static constexpr std::size_t max_rows = 64;

  char separator = ',';
  std::vector<SampleRow> rows;
  /// The commonest number of cells.
  std::size_t width = 1;
};

/// Reads the rows after the first `skip` lines, and leaves the source rewound. Without a separator
/// or a line "sep=;", takes the one that yields the most numbers, and then the most even rows.
[[nodiscard]] Sample take_sample(Source& source, std::optional<char> separator, long skip);

/// Whether a first cell starts with '#' or '%', and is no missing value such as #N/A.
[[nodiscard]] bool is_marked(std::string_view text, bool quoted);

/// Whether the rows differ from each other in their first cells.
[[nodiscard]] bool first_cells_differ(std::span<const SampleRow> rows);

/// Whether the first cells are 0, 1, 2, ... or 1, 2, 3, ...
[[nodiscard]] bool first_cells_count(std::span<const SampleRow> rows);

}  // namespace overfit::reading
