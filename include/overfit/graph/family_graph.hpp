// The shape of a family: its graph, its Hasse diagram and its capacity.
#pragma once

#include <cstddef>
#include <vector>

#include "overfit/core/error_matrix.hpp"
#include "overfit/core/run_control.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit {

// The splitting and connectivity graph of a family: Vorontsov, Ivahnenko, Botov, Reshetnyak and
// Tolstikhin, "Combinatorial generalization bounds", 2011. A column is its set of errors.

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

// The order of the columns by inclusion. A column is its set of errors.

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

// The capacity (VC dimension) and the growth function of a matrix: Vapnik and Chervonenkis, 1971;
// Sauer, 1972. Both are measured on the matrix's own objects, so they are only lower limits for the
// family that it was drawn from.

/// C(n,0) + ... + C(n,h), the most vectors that a family of capacity h can show on n objects. It is
/// 1 at h = 0, and 2^n for h >= n. Takes min(n, h) steps on integers of the result's size. Throws
/// InputError if n or h is negative, and LimitError if both are above 100,000.
[[nodiscard]] Integer sauer_sum(long objects, long capacity);

/// The growth function at n: the most distinct vectors that the columns show on any n objects.
struct GrowthValue {
  long objects = 0;  ///< n.
  /// Some n objects show this many. It is the true value if `exact()`, and else a lower bound.
  std::size_t growth = 0;
  /// The true value is certainly no larger.
  std::size_t at_most = 0;
  /// `sauer_sum` at n and `Capacity::at_most`.
  Integer sauer;

  [[nodiscard]] bool exact() const { return growth == at_most; }
};

struct Capacity {
  ErrorMatrix matrix;
  /// The size of `shattered`. It is the capacity if `exact()`, and else a lower bound.
  long capacity = 0;
  /// The capacity is certainly no larger.
  long at_most = 0;
  /// Objects, ascending, on which the columns show all 2^capacity vectors.
  std::vector<long> shattered;
  /// For n from 1 to min(L, `CapacityOptions::max_size`), and for n = L.
  std::vector<GrowthValue> growth;

  [[nodiscard]] bool exact() const { return capacity == at_most; }
};

struct CapacityOptions {
  /// The work allowed to the search for the capacity, and as much again to the growth function.
  /// It counts operations, at 10^9 to the second, so a result is the same on any machine and any
  /// number of threads. Past it a value is a lower bound; 0 leaves only a greedy choice of objects.
  long max_work_seconds = 5;
  /// The largest n below L at which to give the growth function.
  long max_size = 100;
};

/// The size h of the largest set of objects that the columns shatter, and the growth function.
/// Settling either at n objects may visit C(L, n - 1) sets, at O(D ceil(L / 64)) each. Throws
/// InputError for a negative option, and Interrupted.
[[nodiscard]] Capacity measure_capacity(const ErrorMatrix& matrix,
                                        const CapacityOptions& options = {},
                                        const RunControl& run = {});

}  // namespace overfit
