// The figures of a report, a file for each. One that the analysis has nothing for is absent.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/losses.hpp"
#include "io/write/table.hpp"
#include "overfit/analysis/analyze.hpp"
#include "overfit/io/figure.hpp"

namespace overfit::report {

struct Curves;
struct Wording;

[[nodiscard]] Figure ladder_figure(const Analysis& analysis, const Curves& curves);
[[nodiscard]] std::optional<Figure> factors_figure(const Analysis& analysis);
[[nodiscard]] std::optional<Figure> bounds_figure(const Analysis& analysis, const Curves& curves);
[[nodiscard]] std::optional<Figure> guarantees_figure(const Analysis& analysis);
[[nodiscard]] Figure profile_figure(const Analysis& analysis);
[[nodiscard]] std::optional<Figure> chosen_figure(const Analysis& analysis);
[[nodiscard]] Figure graph_figure(const Analysis& analysis, const RunControl& run);
[[nodiscard]] Figure matrix_figure(const ErrorMatrix& matrix, const RunControl& run);
[[nodiscard]] std::optional<Figure> paper_figure(const Analysis& analysis, const Curves& all);

// What several of them share.

[[nodiscard]] std::string csv_of(const Table& table);

/// As many as common axes can tell apart, in their order. A user's own are the last to go.
[[nodiscard]] std::vector<std::size_t> bounds_to_draw(
    const std::vector<CombinatorialBound>& bounds);
/// Its name, and its claim unless that is to lie above R.
[[nodiscard]] Wording bound_wording(const BoundDescription& bound);

/// For a caption: what the `marks` on intervals mean. Empty if there is none.
[[nodiscard]] std::string interval_sentence(const Analysis& analysis, std::string_view marks);

/// What a drawn q is: "estimate", "at least", or empty if it is exact.
[[nodiscard]] std::string_view choices_remark(const Analysis& analysis);

/// By errors, and then in the matrix's order.
[[nodiscard]] std::vector<std::size_t> columns_by_errors(const ErrorMatrix& matrix);

}  // namespace overfit::report
