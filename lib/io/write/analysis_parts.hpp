// The parts of write_analysis.
#pragma once

#include <iosfwd>
#include <vector>

#include "io/write/table.hpp"
#include "overfit/analysis/analyze.hpp"

namespace overfit {

/// Every point and every column.
[[nodiscard]] Table full_curve_table(const Analysis& analysis);

/// For a reader: no empty column, and of the default eps only about a dozen.
[[nodiscard]] Table short_curve_table(const Analysis& analysis);

void write_analysis_text(std::ostream& out, const Analysis& analysis);
void write_analysis_json(std::ostream& out, const Analysis& analysis);

}  // namespace overfit
