#pragma once

#include <string>

#include "io/report/curves.hpp"

namespace overfit::report {

/// The section of the page that holds the numbers behind the curves, as HTML.
[[nodiscard]] std::string fractions_html(const Curves& curves, const RunControl& run);

}  // namespace overfit::report
