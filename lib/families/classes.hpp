#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/bits.hpp"
#include "overfit/core/data_set.hpp"

namespace overfit {

/// The objects of one class. Throws InputError, naming the classes, if there are none.
[[nodiscard]] std::vector<Word> objects_of_class(const DataSet& data, const std::string& name);

/// For each object, the place of its class in `data.classes()`.
[[nodiscard]] std::vector<std::size_t> class_indices(const DataSet& data);

/// The first few classes, for a message.
[[nodiscard]] std::string quoted_classes(const DataSet& data);

}  // namespace overfit
