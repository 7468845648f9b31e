// Which families a search visits. A family is a non-empty set of distinct error vectors.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "overfit/core/error_matrix.hpp"
#include "overfit/core/run_control.hpp"
#include "overfit/exact/split.hpp"

namespace overfit {

/// A search takes L = 1, 2, ... in turn. It visits every family on up to 4 objects, and on 5 if
/// `objects` is 5 and `max_classifiers` is absent. On each larger L it visits those with few
/// columns, then random ones, then those met by hill climbing; these last have at most 32 columns.
struct SearchOptions {
  static constexpr long max_objects = 12;
  static constexpr long max_draws = 1'000'000'000;

  /// The largest L, from 2 to `max_objects`. If it is absent, the search visits every family on
  /// up to 4 objects, those of three columns on up to 7 and those of two on up to 12, and draws
  /// none.
  std::optional<long> objects;
  /// What "few columns" means; 3 if absent. It has the limits of `for_each_family`.
  std::optional<long> max_classifiers;
  /// For each L, from 0 to `max_draws`. A climb visits 32 families.
  long random_families = 200;
  long climbs = 10;
  std::uint64_t seed = 0;
  RunControl run;
};

/// One finished part of a search.
struct Coverage {
  enum class Kind { all, few_columns, random, climbing };

  Kind kind = Kind::all;
  long objects = 0;
  /// No family in it had more columns.
  long max_classifiers = 0;
  std::uint64_t families = 0;
};

/// Calls `visit`, on this thread, once for each family up to renumbering of the objects. With any
/// number of columns there are 3, 11, 79, 3,983 and 37,333,247 for L = 1 to 5. The method is
/// orderly generation, at no more than 720 comparisons for each candidate. Throws InputError unless
/// L and `max_classifiers` are at least 1; LimitError past 12 objects, past about 10^8 families, or
/// past 5 columns on more than 6 objects; and Interrupted.
void for_each_family(Objects objects, long max_classifiers,
                     const std::function<void(const ErrorMatrix&)>& visit,
                     const RunControl& run = {});

}  // namespace overfit
