// The report and the figures. docs/report.md lists them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "overfit/core/run_control.hpp"
#include "overfit/exact/note.hpp"

namespace overfit {

struct Analysis;
struct Selection;
struct Series;

/// All its text is UTF-8.
struct Figure {
  std::string name;     ///< One word, such as "ladder": the stem of its files.
  std::string caption;  ///< Plain text. It ends with the notes of the result.
  std::string svg;      ///< A whole file on a white ground, which also stands inside an HTML page.
  std::string csv;      ///< The numbers that are drawn.
  /// The same figure as a TikZ picture, and a LaTeX table to go with it. Most figures have neither.
  std::string pgfplots;
  std::string table;
};

struct ReportOptions {
  /// Plain text for the heading.
  std::string title;
  /// What the classifiers are, such as "linear, on height and weight". By default, their names.
  std::string family;
  RunControl run;
  /// For the end of the page, before the notes of the analysis. One that it has too comes once.
  std::vector<Note> input_notes;
};

struct Report {
  /// One page, with no script and no outside resource.
  std::string html;
  /// Those on the page, in order. One that the analysis has nothing for is left out.
  std::vector<Figure> figures;
};

/// An analysis in words, figures and exact fractions. It counts no partitions anew. Time is about
/// linear in the size of the matrix and of the analysis, plus that of `fine_curve`. Throws
/// Interrupted, and InputError if the analysis lacks parts that `analyze` always fills in.
[[nodiscard]] Report make_report(const Analysis& analysis, const ReportOptions& options = {});

// Each takes the result as its job gives it.

/// "levels": the training error, the penalty, CCV and the chance of being picked, by level. The
/// notes are for its caption.
[[nodiscard]] Figure selection_figure(const Selection& selection,
                                      const std::vector<Note>& notes = {},
                                      const Spelling& spelling = {});

/// "series": at up to three eps, the probabilities against the value that varies; otherwise R
/// against eps for each value.
[[nodiscard]] Figure series_figure(const Series& series);

// A file is replaced whole or not at all, and without `force` only if it is still as overfit wrote
// it. Each throws InputError otherwise, or if a file cannot be written.

void save_report(const Report& report, const std::filesystem::path& file, bool force = false);

/// Writes NAME.svg and NAME.csv for each figure, and NAME.tex and NAME-table.tex for one that has
/// them. Makes the folder if there is none. A name must be made of letters, digits, '-' and '_'.
void save_figures(const std::vector<Figure>& figures, const std::filesystem::path& folder,
                  bool force = false);

}  // namespace overfit
