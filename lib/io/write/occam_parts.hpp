// The parts of a result that tell of the inverted ladder and of Occam's razor.
#pragma once

#include <iosfwd>
#include <nlohmann/json_fwd.hpp>

#include "io/write/table.hpp"
#include "overfit/analysis/analyze.hpp"
#include "overfit/analysis/guarantees.hpp"
#include "overfit/analysis/occam.hpp"

namespace overfit {

class LongLists;

[[nodiscard]] nlohmann::ordered_json guarantees_json(const Guarantees& guarantees);
[[nodiscard]] nlohmann::ordered_json occam_json(const OccamReport& report,
                                                const ErrorMatrix& matrix, LongLists& lists);

/// One row. For a reader (`brief`), without the rungs that are absent.
[[nodiscard]] Table guarantees_table(const Guarantees& guarantees, bool brief);
/// For CSV: with the combinatorial bounds, and for each of the user's whether it is violated.
[[nodiscard]] Table full_guarantees_table(const Analysis& analysis);

/// A row for each column; for a reader, only for the few that are chosen most often.
[[nodiscard]] LongTable occam_table(const Analysis& analysis, bool brief);

/// Each starts with an empty line. The form is text or LaTeX.
void write_guarantees(std::ostream& out, const Guarantees& guarantees, Format format);
void write_bound_guarantees(std::ostream& out, const Guarantees& guarantees, Format format);
void write_occam(std::ostream& out, const Analysis& analysis, Format format);

}  // namespace overfit
