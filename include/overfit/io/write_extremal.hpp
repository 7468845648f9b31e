#pragma once

#include <iosfwd>

#include "overfit/io/format.hpp"
#include "overfit/verify/extremal.hpp"

namespace overfit {

/// Each form has the witness, and marks a value that is only a lower bound. CSV has a row for each
/// column. Throws InputError for DOT and GraphML.
void write_extremal(std::ostream& out, const Extremal& result, Format format);

}  // namespace overfit
