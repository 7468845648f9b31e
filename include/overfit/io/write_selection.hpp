#pragma once

#include <iosfwd>

#include "overfit/analysis/select.hpp"
#include "overfit/io/format.hpp"

namespace overfit {

/// Text, JSON, CSV or LaTeX, with a row for each level, counted from 1. CSV repeats SRM's own CCV
/// in each row. Throws InputError for any other form.
void write_selection(std::ostream& out, const Selection& selection, Format format);

}  // namespace overfit
