#pragma once

#include <iosfwd>

#include "io/write/table.hpp"
#include "overfit/analysis/series.hpp"
#include "overfit/io/format.hpp"

namespace overfit {

/// A row for each point and each of its eps, with all that the point's analysis has. It refers to
/// the series.
[[nodiscard]] LongTable full_series_table(const Series& series);

/// As text, JSON, CSV or LaTeX. Throws InputError for any other form.
void write_series(std::ostream& out, const Series& series, Format format);

}  // namespace overfit
