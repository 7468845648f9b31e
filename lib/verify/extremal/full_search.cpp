// The top of the tree is cut into branches, which go to the threads in rounds. A branch knows the
// best family of the earlier rounds and its own, so neither the result nor the work depends on the
// threads.
#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <iterator>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "core/parallel.hpp"
#include "core/work.hpp"
#include "verify/extremal/family_tree.hpp"
#include "verify/extremal/problem.hpp"

namespace overfit::verify {
namespace {

/// Ends a branch whose result is no longer wanted.
struct GivenUp {};

struct BranchSearch {
  const ExtremalProblem& problem;
  FamilyTree& tree;
  /// It has no columns until the family that was known is passed.
  TreeFamily best;
  /// If not, the promising children are only listed.
  bool descends = true;
  std::vector<TreeFamily> children;

  void extend(const TreeFamily& parent) {
    TreeFamily child;
    for (const long m : problem.useful_errors) {
      if (const auto start = tree.begin(parent, m, best.overfitting)) place(parent, *start, child);
    }
  }

  void place(const TreeFamily& parent, const NewColumn& column, TreeFamily& child) {
    tree.counter().add_step();
    if (column.blocks_done < std::ssize(parent.blocks)) {
      for (auto [errors, most] = FamilyTree::choices(parent, column); errors <= most; ++errors) {
        NewColumn longer = column;
        FamilyTree::choose(parent, longer, errors);
        place(parent, longer, child);
      }
    } else if (FamilyTree::finish(parent, column, child)) {
      tree.count(child);
      if (child.overfitting > best.overfitting) best = child;
      if (std::ssize(child.errors) == problem.columns) return;
      if (descends) return extend(child);
      if (tree.is_promising(child, best.overfitting)) children.push_back(child);
    }
  }
};

class FullSearch {
 public:
  FullSearch(const ExtremalProblem& problem, WideWord known, long max_work_seconds,
             const RunControl& run)
      : problem_(problem),
        max_work_seconds_(max_work_seconds),
        run_(run),
        best_{.overfitting = known} {}

  std::optional<TreeFamily> run() && {
    constexpr std::size_t enough_branches = 500;
    trees_.resize(worker_count(run_, RunControl::max_threads));
    std::vector<TreeFamily> branches{tree_of(0).root()};
    while (!branches.empty()) {
      // The likeliest first, since a better family cuts more of the rest.
      std::ranges::stable_sort(branches, std::greater(), &TreeFamily::overfitting);
      descends_ = branches.size() >= enough_branches;
      branches_ = branches.size();
      finished_ = 0;
      std::vector<TreeFamily> level;
      for (std::size_t first = 0, size = 4; first < branches.size(); first += size, size *= 4) {
        run_round(std::span(branches).subspan(first, std::min(size, branches.size() - first)),
                  level);
      }
      branches = std::move(level);
    }
    if (given_up_) return std::nullopt;
    return std::move(best_);
  }

 private:
  FamilyTree& tree_of(std::size_t worker) {
    if (!trees_[worker]) {
      trees_[worker] = std::make_unique<FamilyTree>(
          problem_, [this, worker](std::uint64_t steps) { pause(worker, steps); });
    }
    return *trees_[worker];
  }

  void pause(std::size_t worker, std::uint64_t steps) {
    if (worker == 0) {
      report_progress(run_, "searching families",
                      static_cast<double>(finished_) / static_cast<double>(branches_));
    }
    check_stop(run_);
    const Integer operations = Integer(steps_ += steps) * operations_in_a_step;
    if (!within_work_limit(operations / 2, max_work_seconds_)) given_up_ = true;
    if (given_up_) throw GivenUp();
  }

  void run_round(std::span<const TreeFamily> branches, std::vector<TreeFamily>& level) {
    std::vector<TreeFamily> bests(branches.size());
    std::vector<std::vector<TreeFamily>> children(branches.size());
    const RunControl quiet{.threads = run_.threads, .stop = run_.stop};
    for_each_chunk(quiet, "", branches.size(), [&](std::size_t worker, std::uint64_t branch) {
      if (given_up_) return;
      try {
        BranchSearch search{
            problem_, tree_of(worker), {.overfitting = best_.overfitting}, descends_};
        search.extend(branches[branch]);
        search.tree.counter().pause();
        bests[branch] = std::move(search.best);
        children[branch] = std::move(search.children);
        ++finished_;
      } catch (const GivenUp&) {
        return;
      } catch (...) {
        given_up_ = true;
        throw;
      }
    });
    for (std::size_t branch = 0; branch < branches.size(); ++branch) {
      if (bests[branch].overfitting > best_.overfitting) best_ = std::move(bests[branch]);
      std::ranges::move(children[branch], std::back_inserter(level));
    }
  }

  const ExtremalProblem& problem_;
  long max_work_seconds_;
  const RunControl& run_;
  TreeFamily best_;
  std::vector<std::unique_ptr<FamilyTree>> trees_;
  /// Of the level at hand.
  bool descends_ = false;
  std::size_t branches_ = 1;
  std::atomic<std::size_t> finished_ = 0;
  std::atomic<std::uint64_t> steps_ = 0;
  std::atomic<bool> given_up_ = false;
};

}  // namespace

std::optional<FoundFamily> search_fully(const ExtremalProblem& problem, const FoundFamily& known,
                                        long max_work_seconds, const RunControl& run) {
  const Integer partitions = problem.split.partitions();
  const std::optional<TreeFamily> best =
      FullSearch(problem, as_wide_word(floor(known.value * partitions)), max_work_seconds, run)
          .run();
  if (!best) return std::nullopt;
  return better_of(known, *best, problem.split);
}

}  // namespace overfit::verify
