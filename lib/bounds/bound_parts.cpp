#include "overfit/bounds/bound_parts.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "bounds/combinatorial/shared/draws.hpp"
#include "bounds/combinatorial/shared/setup.hpp"
#include "core/bits.hpp"
#include "core/parallel.hpp"
#include "core/ranking.hpp"
#include "overfit/exact/error.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit {

Integer count_subsets(long objects, long size, long marked, long most_marked) {
  if (size < 0 || size > objects || marked < 0 || marked > objects) return 0;
  if (size == 0 || size == objects) return std::min(size, marked) <= most_marked ? 1 : 0;
  const Split split(Objects{objects}, Train{size});
  return floor(hypergeometric_lower_tail(split, marked, most_marked) * split.partitions());
}

struct BoundParts::State {
  ErrorMatrix matrix;
  RunControl run;
  std::optional<FamilyGraph> graph;
  std::optional<std::map<PairShape, std::size_t>> pair_profile;
  /// For the latest split and eps.
  std::unique_ptr<combinatorial::Setup> setup;
  Rational eps;
  std::map<PairShape, Integer> both_overfit;
};

BoundParts::BoundParts(const ErrorMatrix& matrix, const RunControl& run) {
  thread_local std::vector<std::weak_ptr<State>> held;
  std::erase_if(held, [](const auto& state) { return state.expired(); });
  for (const auto& state : held) {
    state_ = state.lock();
    // Copies of a matrix share their columns, and the state keeps those alive.
    if (state_ && state_->matrix.bits(0).data() == matrix.bits(0).data()) return;
  }
  held.push_back(state_ = std::make_shared<State>(State{matrix, run}));
}

const FamilyGraph& BoundParts::graph() const {
  if (!state_->graph) state_->graph = family_graph(state_->matrix, state_->run);
  return *state_->graph;
}

const std::map<PairShape, std::size_t>& BoundParts::pair_profile() const {
  if (state_->pair_profile) return *state_->pair_profile;
  const ErrorMatrix& matrix = state_->matrix;
  std::map<PairShape, std::size_t> profile;
  for (std::size_t a = 0; a < matrix.classifiers(); ++a) {
    const double share = static_cast<double>(a) / static_cast<double>(matrix.classifiers());
    report_progress(state_->run, "sorting pairs", share * share);
    for (std::size_t b = 0; b < a; ++b) {
      const auto [first, second] = std::minmax({matrix.errors(a), matrix.errors(b)});
      const long shared = matrix.errors(a) - count_difference(matrix.bits(a), matrix.bits(b));
      ++profile[{first, second, shared}];
    }
  }
  return state_->pair_profile.emplace(std::move(profile));
}

Integer BoundParts::both_overfit(PairShape shape, Split split, const Rational& eps) const {
  State& state = *state_;
  check_split(state.matrix, split);
  const auto [first, second, shared] = shape;
  if (shared < 0 || shared > std::min(first, second) || first - shared > split.objects() - second) {
    throw InputError(Note(
        "impossible_pair",
        "no two columns on {objects} objects have {first} and {second} errors and share {shared}",
        {{"objects", split.objects()}, {"first", first}, {"second", second}, {"shared", shared}}));
  }
  if (!state.setup || state.setup->split() != split || state.eps != eps) {
    const CombinatorialBoundOptions options{.run = state.run};
    state.setup =
        std::make_unique<combinatorial::Setup>(state.matrix, split, std::vector{eps}, options);
    state.eps = eps;
    state.both_overfit.clear();
  }
  if (const auto known = state.both_overfit.find(shape); known != state.both_overfit.end()) {
    return known->second;
  }
  const combinatorial::Setup& setup = *state.setup;
  const std::vector<Integer> counts =
      combinatorial::joint_tails(setup, {split.objects(), first, second, shared}, split.train(),
                                 {{setup.threshold(0, first), setup.threshold(0, second)}});
  return state.both_overfit[shape] = counts.front();
}

}  // namespace overfit
