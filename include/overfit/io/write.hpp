// The forms of output. The answer of a job writes itself; these are for a part of a job.
#pragma once

#include <iosfwd>
#include <string_view>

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

}  // namespace overfit
