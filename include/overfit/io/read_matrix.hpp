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
/// table's columns, or the keys of JSON records, with "a.b" for the key b inside a.
struct RecordFields {
  std::string item;
  std::string system;
  std::string value;
};

/// The same, where each classifier has a file of its own.
struct FileFields {
  std::string item;
  std::string value;
};

struct MatrixReadOptions {
  /// The file has a row for each classifier.
  bool transpose = false;
  /// 1 means right, and 0 an error.
  bool correct = false;
  /// The file has a record for each answer. Does not go with `transpose`.
  std::optional<RecordFields> records;
  /// The name or the position, from 1, of a column of true classes. The other columns, or the
  /// records' values, are predicted classes. Does not go with `transpose` or `correct`.
  std::optional<std::string> predictions;
  /// Also covers a number strictly between 0 and 1, and an answer that has no record.
  Missing missing = Missing::refuse;
  TableLayout layout;
  RunControl run;
  /// Only these are classifiers, in the file's order; and these are not. Each is a column's name or
  /// position. Where the classifiers are rows or systems, it may be the name of one.
  std::vector<std::string> columns;
  std::vector<std::string> drop;
  /// As `predictions`, with the true classes apart: one column, perhaps after ids. They go by id if
  /// both sides have ids, and otherwise in order, after a header if there is one line too many.
  std::optional<PathOrFrame> labels;
  /// In place of `records`: each file is one classifier's, and its stem is the name.
  std::optional<FileFields> per_file;
};

struct MatrixFile {
  ErrorMatrix matrix;
  /// `found.notes` as text, in the spelling of the options' `run`.
  std::vector<std::string> notes;
  ReadFindings found;
};

/// Reads a row for each object and a column for each classifier, with 1 for an error, from a
/// text table, ARFF, JSON records or a NumPy .npy array, perhaps in gzip, told apart by their
/// content (docs/input.md). `name` stands for the input in messages. Time is linear in the input,
/// and memory is a few bits for each cell, beside the names. Throws InputError, naming the line and
/// the value; LimitError past the limits of ErrorMatrix; and Interrupted.
[[nodiscard]] MatrixFile read_matrix(std::istream& in, const std::string& name,
                                     const MatrixReadOptions& options = {});

[[nodiscard]] MatrixFile read_matrix(const std::string& path,
                                     const MatrixReadOptions& options = {});

[[nodiscard]] MatrixFile read_matrix(const Frame& frame, const MatrixReadOptions& options = {});

/// With `options.per_file`. Items are matched by id. Files with one stem are named by their paths.
[[nodiscard]] MatrixFile read_matrix_files(const std::vector<std::string>& paths,
                                           const MatrixReadOptions& options);

}  // namespace overfit
