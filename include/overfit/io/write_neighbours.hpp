#pragma once

#include <iosfwd>

#include "overfit/families/neighbours.hpp"
#include "overfit/io/format.hpp"

namespace overfit {

/// JSON and CSV hold the whole profile; CSV has a row for each rank, and repeats the CCV in each.
/// Text and LaTeX show the first 20 ranks. Throws InputError for any other form.
void write_neighbours(std::ostream& out, const NeighbourResult& result, Format format);

}  // namespace overfit
