// Figures for a paper. docs/report.md lists them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "overfit/core/run_control.hpp"
#include "overfit/exact/split.hpp"

namespace overfit {

struct Selection;
struct Series;

/// All its text is UTF-8.
struct Figure {
  std::string name;     ///< One word, such as "ladder": the stem of its files.
  std::string caption;  ///< Plain text.
  std::string svg;      ///< A whole file on a white ground, which also stands inside an HTML page.
  std::string csv;      ///< The numbers that are drawn, for pgfplots.
  /// The same figure as a TikZ picture, and a LaTeX table to go with it. Most figures have neither.
  std::string pgfplots;
  std::string table;
};

/// Writes NAME.svg and NAME.csv for each figure, and NAME.tex and NAME-table.tex for one that has
/// them. Makes the folder if there is none. A file is replaced whole or not at all, and without
/// `force` only if it is still as overfit wrote it. Throws InputError otherwise, if a file cannot
/// be written, or if a name is not made of letters, digits, '-' and '_'.
void save_figures(const std::vector<Figure>& figures, const std::filesystem::path& folder,
                  bool force = false);

struct TailFigureOptions {
  static constexpr long max_objects = 20'000;

  /// The values of s to mark as an event, ends included. With one end, it is a tail.
  std::optional<long> marked_from;
  std::optional<long> marked_to;
  /// The least probability that the band holds; between 0 and 1.
  Rational coverage{99, 100};
  RunControl run;
};

/// "mass", the hypergeometric law of the training errors s at m = `errors`; and "band", where s
/// concentrates on the (m, s) plane. At each m the band is the narrowest range that leaves at most
/// (1 - coverage) / 2 on either side, decided exactly. Costs about two thousand tails. Throws
/// InputError unless 0 <= m <= L, LimitError past `max_objects`, and Interrupted.
[[nodiscard]] std::vector<Figure> tail_figures(Split split, long errors,
                                               const TailFigureOptions& options = {});

/// "levels": the training error, the penalty, CCV and the chance of being picked, by level. Throws
/// InputError unless the selection is as `select_level` returns it.
[[nodiscard]] std::vector<Figure> selection_figures(const Selection& selection);

/// "series": at up to three eps, the probabilities against the value that varies; otherwise R
/// against eps for each value. Requires a series as its job gives it.
[[nodiscard]] Figure series_figure(const Series& series);

}  // namespace overfit
