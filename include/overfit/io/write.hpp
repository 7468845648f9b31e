// The forms of output. The answer of a job writes itself; these are for a part of a job.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "overfit/analysis/analyze.hpp"
#include "overfit/core/run_control.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {

struct Analysis;
class ErrorMatrix;

/// Text is for a person, and its layout may change. A writer throws InputError for a form that
/// makes no sense for its result. No form depends on a locale.
enum class Format { text, json, csv, latex, dot, graphml };

/// Throws InputError for a name that is not one of the above.
[[nodiscard]] Format format_named(std::string_view name);
[[nodiscard]] std::string_view format_name(Format format);

/// JSON holds everything, and CSV the whole curve. Text and LaTeX round to four digits; they show
/// every eps that was asked for, or about a dozen of the default ones.
void write_analysis(std::ostream& out, const Analysis& analysis, Format format);

/// Writes comma-separated 0 and 1 under a header of names, a row for each object. Object ids, if
/// the matrix has them, stand in a first column with an empty header cell. `read_matrix` gives the
/// same matrix and names back. Throws InputError for a name that has a NUL byte.
void write_matrix(std::ostream& out, const ErrorMatrix& matrix);

// The report and the figures. docs/report.md lists them.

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

// A saved result is all that an analysis counted or sampled, with its matrix, in the form of
// docs/long-runs.md. Every later release opens it.

/// Throws InputError if the analysis knows nothing.
void write_result(std::ostream& out, const Analysis& analysis);

/// Replaces the file in one step, so a failure leaves what was there. Throws InputError, with the
/// system's reason, if it cannot be written; and without `force`, if it holds anything but a saved
/// result.
void save_result(const Analysis& analysis, const std::filesystem::path& file, bool force = false);

/// What it returns has no values yet: `analyze` gives them at any eps, without counting again.
/// `name` stands for the input in messages. Throws InputError for a file that is no saved result,
/// is damaged or is of a newer format, and LimitError past 4 GiB.
[[nodiscard]] Analysis open_result(std::istream& in, const std::string& name);

}  // namespace overfit
