#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "overfit/analysis/analyze.hpp"
#include "overfit/core/run_control.hpp"
#include "overfit/io/figure.hpp"

namespace overfit {

struct ReportOptions {
  /// What was analysed, as plain text for the heading.
  std::string title;
  RunControl run;
  /// How the matrix was read, a line each, as plain text under the summary.
  std::vector<std::string> input_notes;
};

struct Report {
  /// One page, with no script and no outside resource.
  std::string html;
  /// Those on the page, in order. One that the analysis has nothing for is left out.
  std::vector<Figure> figures;
};

/// An analysis in words, figures and exact fractions. It counts no partitions anew. Time is about
/// linear in the size of the matrix and of the analysis, plus the union bound at up to 1001 values
/// of eps. Throws Interrupted, and InputError if the analysis lacks parts that `analyze` always
/// fills in.
[[nodiscard]] Report make_report(const Analysis& analysis, const ReportOptions& options = {});

/// Writes the page. The file is replaced whole or not at all, and without `force` only if it is an
/// unchanged report. Throws InputError otherwise, or if it cannot be written.
void save_report(const Report& report, const std::filesystem::path& file, bool force = false);

}  // namespace overfit
