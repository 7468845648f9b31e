#pragma once

#include <iosfwd>

#include "overfit/analysis/regularisation.hpp"
#include "overfit/io/format.hpp"

namespace overfit {

/// Text, CSV and LaTeX have a row for each sigma. JSON also has each column's weights, mass and
/// penalties. Throws InputError for any other form.
void write_regularisation(std::ostream& out, const Regularisation& result, Format format);

}  // namespace overfit
