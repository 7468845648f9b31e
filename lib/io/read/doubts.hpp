// The signs that a file was read into other numbers than its author meant. Each becomes a doubt of
// the input, with the option that settles it. docs/input.md lists them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/columns.hpp"
#include "io/read/table.hpp"
#include "overfit/io/read.hpp"

namespace overfit::reading {

[[nodiscard]] inline bool has_labels(const ReadOptions& options) {
  return options.labels.index() != 0;
}

/// Whether the cells are predicted classes.
[[nodiscard]] inline bool predicts(const ReadOptions& options) {
  return options.predictions || has_labels(options);
}

/// A matrix as it was read, and what its file has said of it.
struct MatrixReading {
  Input& input;
  const ReadOptions& options;
  const ErrorMatrix& matrix;
  const Columns& classifiers;
  /// The file has names for the classifiers.
  bool is_named = true;
  /// The heading of the ids.
  std::string_view corner;
  /// Missing cells that were counted as errors.
  std::size_t filled_cells = 0;
};

/// Right answers for errors, classifiers for objects, columns that are no classifiers, and objects
/// that repeat.
void doubt_matrix(const MatrixReading& reading);

/// Whether a reader would doubt this matrix as `write_matrix` writes it.
[[nodiscard]] bool would_be_doubted(const ErrorMatrix& matrix);

/// Whether 1 is a right answer among the values of records, by the options and by the name.
[[nodiscard]] bool records_mean_right(Input& input, const Columns& columns, std::size_t value,
                                      const ReadOptions& options);

/// Watches the columns that are left out, which may show that the objects come more than once.
class RepeatWatch {
 public:
  RepeatWatch(const Table& table, const Columns& columns, const ReadOptions& options);

  [[nodiscard]] bool is_idle() const { return watched_.empty(); }
  void observe(const Row& row);
  void raise_doubt() const;

 private:
  struct Watched {
    std::size_t column;
    std::string name;
    NameIndex values;
  };

  const Table& table_;
  std::vector<Watched> watched_;
  bool has_runs_ = false;
  std::size_t rows_ = 0;
};

/// Columns that are mostly empty, by the missing cells of each, and the objects that were offered
/// and kept. Throws InputError if none is kept.
void doubt_gaps(Input& input, const Columns& columns, std::vector<std::size_t> gaps,
                std::size_t offered, std::size_t kept);

// advice.cpp

/// Why a cell of the latest row is no 0 or 1, with the option that would explain it.
[[nodiscard]] Note explained_cell(const Table& table, const Row& row, std::size_t column,
                                  const Columns& columns, const ReadOptions& options);

/// Why a cell is refused, and the option that would allow it.
[[nodiscard]] Note bit_complaint(std::string_view text);

/// For values that may be predicted classes.
[[nodiscard]] Note as_predictions(const Note& cause, const Columns& columns);

}  // namespace overfit::reading
