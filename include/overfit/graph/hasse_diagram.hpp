// The order of the columns by inclusion. A column is its set of errors.
#pragma once

#include <cstddef>
#include <vector>

#include "overfit/core/error_matrix.hpp"
#include "overfit/core/run_control.hpp"

namespace overfit {

/// Column `to` strictly contains column `from`, and no column lies strictly between them.
struct HasseEdge {
  std::size_t from = 0;
  std::size_t to = 0;

  friend bool operator==(const HasseEdge&, const HasseEdge&) = default;
};

struct HasseDiagram {
  /// There can be D^2 / 4.
  static constexpr std::size_t usual_max_edges = 10'000'000;

  ErrorMatrix matrix;
  /// Sorted by `from`, then by `to`. Those whose label is one object are the edges of
  /// `family_graph`.
  std::vector<HasseEdge> edges;

  /// The objects on which `to` errs and `from` does not, ascending.
  [[nodiscard]] std::vector<long> label(const HasseEdge& edge) const;
};

/// Takes O(D^2 L / 64) word operations when each column has few edges, and usually far fewer.
/// Throws LimitError past `max_edges`, and Interrupted.
[[nodiscard]] HasseDiagram hasse_diagram(const ErrorMatrix& matrix,
                                         std::size_t max_edges = HasseDiagram::usual_max_edges,
                                         const RunControl& run = {});

}  // namespace overfit
