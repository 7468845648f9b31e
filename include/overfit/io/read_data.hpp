#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "overfit/core/data_set.hpp"
#include "overfit/core/run_control.hpp"
#include "overfit/io/frame.hpp"
#include "overfit/io/read_layout.hpp"

namespace overfit {

/// A column is given by its name or, if no column has that name, by its position from 1.
struct DataReadOptions {
  /// The column of classes. Default: the one that the file declares, or else the last one that is
  /// not among `features`.
  std::optional<std::string> label;
  /// The features, in this order. Default: all columns but the label and the ids.
  std::vector<std::string> features;
  /// `refuse` or `drop`. Only the label and the features are looked at.
  Missing missing = Missing::refuse;
  /// Take each label as it is written. Otherwise "+1" and "1.0" are "1", "NA" is missing, and
  /// labels that differ only in letter case are refused.
  bool exact_labels = false;
  TableLayout layout;
  RunControl run;
  /// Only these columns may be features, in the file's order; and these may not, nor the label.
  std::vector<std::string> columns;
  std::vector<std::string> drop;
  /// The classes, if the table holds only features. As in MatrixReadOptions.
  std::optional<PathOrFrame> labels;
  /// Round each feature to this many significant digits, from 1 to 1000. A tie goes to the even
  /// one.
  std::optional<long> digits;
};

struct DataFile {
  DataSet data;
  /// `found.notes` as text, in the spelling of the options' `run`.
  std::vector<std::string> notes;
  ReadFindings found;
};

/// Reads a row for each object from a text table, ARFF, KEEL, JSON records, LIBSVM or a NumPy .npy
/// array, perhaps in gzip, told apart by their content (docs/input.md). Numbers are exact: 0.1 is
/// 1/10. `name` stands for the input in messages. Time and memory are linear in the size of the
/// table. Throws InputError, naming the line and the value; LimitError past 10,000,000 feature
/// values; and Interrupted.
[[nodiscard]] DataFile read_data(std::istream& in, const std::string& name,
                                 const DataReadOptions& options = {});

[[nodiscard]] DataFile read_data(const std::string& path, const DataReadOptions& options = {});

[[nodiscard]] DataFile read_data(const Frame& frame, const DataReadOptions& options = {});

}  // namespace overfit
