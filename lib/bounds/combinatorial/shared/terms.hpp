// Most upper bounds give each column a region: a set of partitions outside which it is not chosen.
// A region's counts by training errors give the column's term at every eps, in CCV and in q(a).
#pragma once

#include <compare>
#include <cstddef>
#include <map>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

#include "bounds/combinatorial/shared/draws.hpp"

namespace overfit::combinatorial {

/// Counts over one region.
struct Term {
  std::vector<Integer> overfitting;  ///< The partitions on which the column overfits, by point.
  Integer control_errors;
  Integer partitions;

  /// Each count becomes the less of the two. They need not come from one region.
  void keep_least(const Term& other);
};

class TermBuilder {
 public:
  TermBuilder(const Job& job, long errors) : job_(&job), errors_(errors) {}

  /// By rising `train_errors`.
  void add(long train_errors, const Integer& partitions);
  [[nodiscard]] Term build() &&;

 private:
  const Job* job_;
  long errors_;
  Term term_;
};

/// The region of a column with m errors in which u given objects that it gets right are in training
/// and r given errors are in control.
struct Pinned {
  long errors;
  long in_train;
  long in_control;

  /// The other objects, with the errors marked.
  [[nodiscard]] Pool free_objects(const Job& job) const {
    return {job.split().objects() - in_train - in_control, errors - in_control};
  }
  [[nodiscard]] long free_draws(const Job& job) const { return job.split().train() - in_train; }

  friend auto operator<=>(const Pinned&, const Pinned&) = default;
};

/// T(m, u, r) at each point.
[[nodiscard]] Term pinned_term(const Job& job, Pinned region);
[[nodiscard]] Integer pinned_term_cost(const Job& job, Pinned region);

/// The columns that share each region.
using PinnedGroups = std::vector<std::pair<Pinned, std::vector<std::size_t>>>;

/// With each column's sets from these tables pinned. Null stands for empty sets.
[[nodiscard]] PinnedGroups pinned_groups(const Job& job, const BitTable* in_train,
                                         const BitTable* in_control);

/// Adds up terms from any thread.
class TermSum {
 public:
  explicit TermSum(Job& job);

  /// Each of these columns has this term.
  void add(std::span<const std::size_t> columns, const Term& term);

  [[nodiscard]] Counts counts() &&;
  /// For regions of the pessimistic rule: they bound R and CCV for any ERM, but not q(a).
  [[nodiscard]] Counts counts_for_erm() &&;
  /// For terms that bound neither CCV nor q(a).
  [[nodiscard]] Counts counts_at_each_eps() &&;

 private:
  const Job* job_;
  std::mutex mutex_;
  Counts counts_;
};

/// Adds T(m, u, r) for every column.
void add_pinned_terms(Job& job, const PinnedGroups& groups, std::string_view stage, TermSum& sum);

}  // namespace overfit::combinatorial
