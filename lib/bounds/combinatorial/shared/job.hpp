// What every bound starts from: the family, the values of eps, a budget, and the work they share.
#pragma once

#include <algorithm>
#include <any>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/parallel.hpp"
#include "graph/structure.hpp"
#include "overfit/bounds/combinatorial_bounds.hpp"

namespace overfit::combinatorial {

/// A bound in partitions: C(L,l) times its probabilities.
struct Counts {
  /// For each point of the job.
  std::vector<Rational> totals;
  /// By point and then by column, if they were asked for.
  std::vector<std::vector<Rational>> terms;
  /// C(L,l) k CCV.
  std::optional<Integer> control_errors;
  /// C(L,l) q(a) for each column, or empty.
  std::vector<Integer> chosen;
};

[[nodiscard]] bool is_erm(const Rule& rule);
[[nodiscard]] bool is_pessimistic(const Rule& rule);

/// Operations, on integers of up to the size of C(L,l).
struct Prices {
  long sum;       ///< An addition, a comparison or a copy.
  long step;      ///< From one hypergeometric term to the next.
  long product;   ///< Of two binomials.
  long fraction;  ///< Reducing one.
  long overlap;   ///< Counting the errors that two columns share.
};

class Job {
 public:
  Job(ErrorMatrix matrix, Split split, const std::vector<Rational>& eps,
      CombinatorialBoundOptions options);

  [[nodiscard]] const ErrorMatrix& matrix() const { return matrix_; }
  [[nodiscard]] std::size_t columns() const { return matrix_.classifiers(); }
  /// The first with the fewest errors.
  [[nodiscard]] std::size_t best_column() const;
  [[nodiscard]] Split split() const { return split_; }
  [[nodiscard]] const Integer& partitions() const { return partitions_; }
  [[nodiscard]] const CombinatorialBoundOptions& options() const { return options_; }
  [[nodiscard]] const RunControl& run() const { return options_.run; }
  /// min(l, k), which limits how many values a count of training errors can take.
  [[nodiscard]] long depth() const { return std::min(split_.train(), split_.control()); }

  /// The points are the distinct events among the eps, by falling eps: so thresholds never fall.
  [[nodiscard]] std::size_t points() const { return gaps_.size(); }
  [[nodiscard]] const std::vector<std::size_t>& point_of_eps() const { return point_of_eps_; }

  /// s(m), cut to [-1, l]: a column overfits when it has at most this many training errors.
  [[nodiscard]] long threshold(std::size_t point, long errors) const {
    const long room = split_.train() * errors - gaps_[point];
    return room < 0 ? -1 : std::min(room / split_.objects(), split_.train());
  }

  /// Zeros, with room for the terms if they were asked for.
  [[nodiscard]] Counts zero_counts() const;

  /// Opens a new budget, and charges it for the results.
  void start_bound();
  [[nodiscard]] const Prices& prices() const { return prices_; }
  /// Call it before the work. Throws LimitError if the bound's total passes the limit.
  void charge(const Integer& operations);
  /// As `charge`, but for a forecast: nothing is added to the total.
  void foresee(const Integer& operations) const;
  /// Throws LimitError if this many counts, or bytes, do not fit the limit on memory.
  void hold_counts(const Integer& counts) const;
  void hold_bytes(const Integer& bytes) const;

  /// The result of `make`, which runs once for each key. Every call pays what `make` charged, so
  /// whether a bound is skipped does not depend on the others.
  template <typename Make>
  const auto& shared(const std::string& key, Make make) {
    return std::any_cast<const decltype(make())&>(find_or_make(key, make));
  }

  const FamilyStructure& structure();

 private:
  struct SharedWork {
    std::any value;
    Integer operations;
  };

  const std::any& find_or_make(const std::string& key, const std::function<std::any()>& make);

  ErrorMatrix matrix_;
  Split split_;
  CombinatorialBoundOptions options_;
  Integer partitions_;
  Prices prices_;
  /// delta >= eps  <=>  l m - L s >= gap.
  std::vector<long> gaps_;
  std::vector<std::size_t> point_of_eps_;
  Integer spent_;
  std::map<std::string, SharedWork> shared_;
};

/// The mean of cost(column) over some evenly spread columns, times the number of columns.
[[nodiscard]] Integer sampled_cost(const Job& job, const std::function<Integer(std::size_t)>& cost);

}  // namespace overfit::combinatorial
