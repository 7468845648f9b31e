// For the commands that both build families from a data file and count on them.
#pragma once

#include <string>

#include "cli/command.hpp"
#include "overfit/core/data_set.hpp"

namespace overfit::cli {

/// The options of the data, the objects and the counting, and --eta. The one --seed draws both the
/// objects and the partitions.
[[nodiscard]] Options counted_data_options();

/// Throws InputError for an option of sampling that would have no effect.
void check_sampling_options(const Arguments& arguments);

struct LabelledData {
  DataSet data;
  std::string positive;
};

[[nodiscard]] LabelledData chosen_labelled_data(const Arguments& arguments, Console& console);

}  // namespace overfit::cli
