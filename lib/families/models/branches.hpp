// Families in which a column errs on the core and on a prefix of each branch. The core is always a
// minimiser, and the others are the columns whose prefixes lie wholly in control.
#pragma once

#include <vector>

#include "families/models/model_family.hpp"

namespace overfit::models {

/// `groups` groups of `sides` branches of `length` objects. A column has at most one non-empty
/// prefix in each group, and at most `height` errors outside the core.
struct Branches {
  long core;
  long groups;
  long sides;
  long length;
  long height;

  void columns(Column column, const ColumnSink& emit) const;
};

/// `factor` times the event that `in_control` given objects all lie in control.
struct ControlTerm {
  long in_control;
  Integer factor;
};

/// Entry e of `by_excess` is, by inclusion and exclusion, the event that learning chooses excess e
/// with no training error outside the core. The other partitions choose the next excess up.
void count_by_excess(long core, const std::vector<std::vector<ControlTerm>>& by_excess,
                     CurveTally& tally);

/// Random ties on any branches, by a sum over how far each branch lies in control (Frey 2013).
/// Throws LimitError if there are too many such patterns.
void count_random_by_patterns(const Branches& branches, const Integer& classifiers,
                              CurveTally& tally);

/// Random ties on a bundle, in O(core branches^2 length) steps.
void count_random_on_bundle(const Branches& bundle, CurveTally& tally);

/// The uniform functional of a monotone chain, in O(length l) steps for each eps.
void count_uniform_on_chain(const Branches& chain, CurveTally& tally);

}  // namespace overfit::models
