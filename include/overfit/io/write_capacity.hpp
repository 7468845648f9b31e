#pragma once

#include <iosfwd>

#include "overfit/graph/capacity.hpp"
#include "overfit/io/format.hpp"

namespace overfit {

/// Text fits a screen, and JSON holds everything. CSV and LaTeX hold the growth function. Each form
/// marks the values that are only lower bounds. Throws InputError for DOT and GraphML.
void write_capacity(std::ostream& out, const Capacity& result, Format format);

}  // namespace overfit
