#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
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

// Each of these keeps the objects in their order, and takes O(L log L) steps besides the copy.

/// The objects of these classes. Throws InputError for a class that is absent or named twice.
[[nodiscard]] DataSet select_classes(const DataSet& data, const std::vector<std::string>& classes);

/// Every label but `positive` becomes "not " + positive. Throws InputError if the class is absent.
[[nodiscard]] DataSet one_against_rest(const DataSet& data, const std::string& positive);

struct SubsampleOptions {
  /// Without a seed the objects queue in their own order. With one, they queue by ascending key:
  /// that of object i, counted from 1, is the i-th output of SplitMix64 started at the seed.
  std::optional<std::uint64_t> seed;
  /// The classes take turns, in the order of their first appearance, and one that runs out is
  /// passed over. Otherwise the head of the queue is taken, whatever its classes.
  bool balanced = true;
};

/// This many objects, the same on every platform. With the same options, a larger subsample
/// contains a smaller one. Throws InputError unless 1 <= objects <= L.
[[nodiscard]] DataSet subsample(const DataSet& data, long objects,
                                const SubsampleOptions& options = {});

}  // namespace overfit
