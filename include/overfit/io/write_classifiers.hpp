#pragma once

#include <iosfwd>

#include "overfit/core/run_control.hpp"
#include "overfit/families/conjunctions.hpp"
#include "overfit/families/linear.hpp"

namespace overfit {

// Each writes CSV with a row for each column of the family's matrix, in the matrix's order.

/// The header is name, errors, intercept, and then the features, whose cells are their weights.
void write_classifiers(std::ostream& out, const LinearFamily& family, const RunControl& run = {});

/// The header is name, errors, rule. A rule reads "x > 1.5 and y < 2", with exact cuts.
void write_classifiers(std::ostream& out, const ConjunctionFamily& family,
                       const RunControl& run = {});

}  // namespace overfit
