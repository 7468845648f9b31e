// The parts of write_analysis.
#pragma once

#include <iosfwd>

#include "io/write/table.hpp"
#include "overfit/analysis/analyze.hpp"

namespace overfit {

// The tables refer to the analysis.

/// Every point and every column.
[[nodiscard]] LongTable full_curve_table(const Analysis& analysis);

/// For a reader: no empty column, and of the default eps only about a dozen.
[[nodiscard]] LongTable short_curve_table(const Analysis& analysis);

void write_analysis_text(std::ostream& out, const Analysis& analysis);
void write_analysis_json(std::ostream& out, const Analysis& analysis);

}  // namespace overfit
