// Which families a search visits. A family is a non-empty set of distinct error vectors.
#pragma once

#include <cstdint>
#include <optional>

#include "overfit/core/run_control.hpp"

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
  /// What "few columns" means; 3 if absent. The search throws LimitError past about 10^8 families
  /// of one size, or past 5 columns on more than 6 objects.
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

}  // namespace overfit
