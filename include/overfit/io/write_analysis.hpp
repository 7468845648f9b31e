#pragma once

#include <iosfwd>

#include "overfit/analysis/analyze.hpp"
#include "overfit/io/format.hpp"

namespace overfit {

/// JSON holds everything, and CSV the whole curve. Text and LaTeX round to four digits; they show
/// every eps that was asked for, or about a dozen of the default ones.
void write_analysis(std::ostream& out, const Analysis& analysis, Format format);

}  // namespace overfit
