#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "overfit/core/error_matrix.hpp"
#include "overfit/core/run_control.hpp"
#include "overfit/io/frame.hpp"
#include "overfit/io/read_layout.hpp"

namespace overfit {

/// Where a record has its object, its classifier and its 0 or 1: the names or the positions of a
/// table's columns, or the keys of JSON Lines, with "a.b" for the key b inside a.
struct RecordFields {
  std::string item;
  std::string system;
  std::string value;
};

struct MatrixReadOptions {
  /// The file has a row for each classifier.
  bool transpose = false;
  /// 1 means right, and 0 an error.
  bool correct = false;
  /// The file has a record for each answer. Does not go with `transpose`.
  std::optional<RecordFields> records;
  /// The name or the position, from 1, of a column of true classes. The other columns hold
  /// predicted classes. Goes with none of the options above.
  std::optional<std::string> predictions;
  /// Also covers a number strictly between 0 and 1, and an answer that has no record.
  Missing missing = Missing::refuse;
  TableLayout layout;
  RunControl run;
};

struct MatrixFile {
  ErrorMatrix matrix;
  /// `found.notes` as text, in the spelling of the options' `run`.
  std::vector<std::string> notes;
  Findings found;
};

/// Reads a row for each object and a column for each classifier, with 1 for an error, from a
/// text table, JSON Lines or a NumPy .npy array, told apart by their content (docs/input.md).
/// `name` stands for the input in messages. Time is linear in the input, and memory is a few bits
/// for each cell, beside the names. Throws InputError, naming the line and the value; LimitError
/// past the limits of ErrorMatrix; and Interrupted.
[[nodiscard]] MatrixFile read_matrix(std::istream& in, const std::string& name,
                                     const MatrixReadOptions& options = {});

[[nodiscard]] MatrixFile read_matrix(const std::string& path,
                                     const MatrixReadOptions& options = {});

[[nodiscard]] MatrixFile read_matrix(const Frame& frame, const MatrixReadOptions& options = {});

}  // namespace overfit
