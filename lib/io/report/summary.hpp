#pragma once

#include <string>

#include "overfit/analysis/analyze.hpp"

namespace overfit::report {

/// The paragraphs that open a report, as HTML: how likely overfitting is, which step of the bound
/// loses most, and how that was found.
[[nodiscard]] std::string summary_html(const Analysis& analysis);

}  // namespace overfit::report
