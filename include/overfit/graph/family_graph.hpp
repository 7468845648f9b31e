// The splitting and connectivity graph of a family: Vorontsov, Ivahnenko, Botov, Reshetnyak and
// Tolstikhin, "Combinatorial generalization bounds", 2011. A column is its set of errors.
#pragma once

#include <cstddef>
#include <vector>

#include "overfit/core/error_matrix.hpp"
#include "overfit/core/run_control.hpp"

namespace overfit {

/// Column `to` errs where column `from` does, and on `object` as well.
struct GraphEdge {
  std::size_t from = 0;
  std::size_t to = 0;
  long object = 0;

  friend bool operator==(const GraphEdge&, const GraphEdge&) = default;
};

/// Where a column a stands in its family. Always lower <= inferiority <= errors.
struct GraphVertex {
  long errors = 0;       ///< m, its layer.
  long upper = 0;        ///< u, the number of edges that leave it.
  long lower = 0;        ///< d, the number of edges that enter it.
  long inferiority = 0;  ///< r, the size of the union of a \ b over all columns b inside a.
  /// Components count from 0, in the order of their first columns.
  std::size_t component = 0;
};

/// How many columns have m errors and upper connectivity u.
struct ConnectivityCount {
  long errors = 0;
  long upper = 0;
  std::size_t classifiers = 0;
};

struct FamilyGraph {
  ErrorMatrix matrix;
  /// One for each column of the matrix.
  std::vector<GraphVertex> vertices;
  /// Sorted by `to`, then by `object`.
  std::vector<GraphEdge> edges;
  /// The number of connected components, when edges are followed either way.
  std::size_t components = 0;
  /// The columns with d = 0, ascending.
  std::vector<std::size_t> sources;
  /// The columns with r = 0, ascending: the sources that contain no other column.
  std::vector<std::size_t> minimal;
  /// The splitting profile: the number of columns with m errors, for m from 0 to L.
  std::vector<std::size_t> profile;
  /// The splitting and connectivity profile, without its zeros, sorted by m and then by u.
  std::vector<ConnectivityCount> connectivity_profile;
};

/// The graph that joins columns which differ on one object. The edges take expected time O(D L).
/// Inferiority searches an index of the minimal columns: O(D^2 L / 256) vector operations if the
/// index prunes nothing, and usually far less. Throws Interrupted.
[[nodiscard]] FamilyGraph family_graph(const ErrorMatrix& matrix, const RunControl& run = {});

}  // namespace overfit
