#pragma once

#include <iosfwd>

#include "overfit/analysis/comparison.hpp"
#include "overfit/io/format.hpp"

namespace overfit {

/// As text, JSON, CSV or LaTeX. Throws InputError for any other form.
void write_comparison(std::ostream& out, const Comparison& comparison, Format format);

}  // namespace overfit
