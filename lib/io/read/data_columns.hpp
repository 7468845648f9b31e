// Which columns of a data file hold the class and the features, and whether they look the part.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "io/read/input.hpp"
#include "overfit/io/read_data.hpp"

namespace overfit::reading {

struct DataColumns {
  /// Empty names become x1, x2, ...
  std::vector<std::string> names;
  /// The first column holds ids; or it was taken not to, and `ids` could say otherwise.
  bool ids = false;
  bool may_be_ids = false;
  /// The first row was taken for an object by its looks alone.
  bool header_is_unsure = false;
  /// What the file itself declares: its classes, and the columns that are no features.
  std::vector<std::size_t> declared_labels;
  std::vector<bool> unused;

  /// Set by `pick_columns`.
  std::size_t label = 0;
  std::vector<std::size_t> features;
};

/// Throws InputError if the options name no such columns, or leave the class in doubt.
void pick_columns(DataColumns& columns, Input& input, const DataReadOptions& options);

/// Record numbers among the features would give a family that is too rich.
void doubt_ids(const DataColumns& columns, const DataSet& data, Input& input,
               const DataReadOptions& options);

/// A class that the user did not name may be a measurement.
void doubt_label(const DataColumns& columns, const DataSet& data, Input& input,
                 const DataReadOptions& options);

}  // namespace overfit::reading
