// Most columns add next to nothing. A pass allows each an error: a column whose pinned term, or
// whose term against one strong rival, is within that counts from 0 to that term. Only the others
// meet every rival, the best columns first, while the budget lasts. The first pass lets none do so,
// and finds the size of the sum. Each later one allows less than the one before.
#include "bounds/combinatorial/enclosed/duel_sums.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "bounds/combinatorial/enclosed/sums.hpp"

namespace overfit::combinatorial {
namespace {

/// The rivals with the fewest errors, which are tried first.
constexpr std::size_t strong_rivals = 32;
constexpr long most_passes = 6;
/// A sum that is narrow to these bits gets a further pass only if that costs next to nothing.
constexpr long narrow_bits = 9;
constexpr long cheap_pass = 30'000'000;

class DuelPass {
 public:
  /// About `for_all_rivals` operations may go to columns that meet every rival.
  DuelPass(Job& job, const Rivals& rivals, const PinnedGroups& groups, std::vector<End> allowed,
           long for_all_rivals)
      : job_(job),
        chances_(job.chances()),
        rivals_(rivals),
        groups_(groups),
        allowed_(std::move(allowed)),
        budget_(job.operations_left()),
        purses_(chunks_of_sum(job, groups.size())) {
    for (long& purse : purses_) purse = for_all_rivals / std::ssize(purses_);
  }

  /// Absent if it is past the job's budget.
  std::optional<std::vector<Wide>> run(std::string_view stage) {
    std::vector<Wide> sum =
        sum_in_order(job_, stage, groups_.size(), [&](std::size_t i, std::span<Wide> totals) {
          add_group(groups_[i], purses_[i % purses_.size()], totals);
        });
    if (spent_ > budget_) return std::nullopt;
    return sum;
  }

  /// Past the budget, the count would depend on the threads.
  [[nodiscard]] long operations() const { return std::min(spent_.load(), budget_ + 1); }

 private:
  /// What the columns of one region share.
  struct Need {
    Pinned region;
    Wide all;
    std::vector<Wide> pinned;
    /// The highest threshold at which the pinned term is too large to stand, or -1; and the least
    /// error that is allowed at such a one.
    long reach = -1;
    End error = End::of(1, 64);
  };

  bool afford(long operations) { return (spent_ += operations) <= budget_; }

  [[nodiscard]] Need need_of(Pinned region) const {
    Need need{region, draws_of(job_, chances_, region).all(),
              pinned_chances(job_, chances_, region)};
    for (std::size_t point = 0; point < allowed_.size(); ++point) {
      if (need.pinned[point].upper() <= std::max(allowed_[point], End())) continue;
      need.reach = job_.threshold(point, region.errors);
      need.error = std::min(need.error, allowed_[point]);
    }
    return need;
  }

  /// Lowers `term` to the term of this duel, and returns the operations.
  long meet_rival(const Need& need, Duel duel, std::vector<Wide>& term) {
    if (duel.own <= duel.lead) return 0;
    const long drawn = need.region.free_draws(job_);
    const Cells cells(chances_, duel_pools(job_, need.region, duel), drawn,
                      Cells::bits_for(need.all.upper(), need.error));
    const long last = std::min(need.reach, cells.last());
    const long operations = cells.cost_up_to(last) + 25 * std::ssize(term);
    if (!afford(operations)) return operations;
    Wide sum;
    long s = cells.first();
    for (std::size_t point = 0; point < term.size(); ++point) {
      const long most = job_.threshold(point, need.region.errors);
      for (; s <= std::min(most, last); ++s) {
        job_.pulse();
        sum += cells.chance(s, duel.lead + drawn - s);
      }
      const Wide rest = most > need.reach ? need.pinned[point].or_less() : cells.left_out();
      term[point] = least(term[point], sum + rest);
    }
    return operations;
  }

  std::vector<Wide> least_term(const Need& need, std::size_t column, long& purse) {
    std::vector<Wide> term = need.pinned;
    const Wide rough =
        need.all * survival_ceiling(job_, need.region, rivals_.duels(column, 1).front());
    if ((rough * Wide(16)).upper() <= need.error) {
      for (Wide& value : term) value = least(value, rough);
      return term;
    }
    afford(rivals_.cost(strong_rivals));
    const Duel first = likely_hardest_duel(job_.split(), rivals_.duels(column, strong_rivals));
    meet_rival(need, first, term);
    if (purse <= 0 || std::ranges::equal(term, allowed_, std::less_equal{}, &Wide::upper)) {
      for (Wide& value : term) value = value.or_less();
      return term;
    }
    const long scan = rivals_.cost(rivals_.size());
    if (!afford(scan)) return term;
    purse -= scan;
    for (const Duel& duel : hardest_duels(rivals_.duels(column))) {
      if (duel != first && spent_ <= budget_) purse -= meet_rival(need, duel, term);
    }
    return term;
  }

  void add_group(const PinnedGroups::value_type& group, long& purse, std::span<Wide> totals) {
    const auto& [region, columns] = group;
    if (!afford(pinned_chances_cost(job_, region))) return;
    const Need need = need_of(region);
    if (need.reach < 0) {
      for (std::size_t point = 0; point < totals.size(); ++point) {
        totals[point] += Wide(std::ssize(columns)) * need.pinned[point].or_less();
      }
      return;
    }
    for (const std::size_t column : columns) {
      if (!afford(100 + rivals_.cost(1) + 12 * std::ssize(totals))) return;
      job_.pulse();
      std::ranges::transform(totals, least_term(need, column, purse), totals.begin(), std::plus{});
    }
  }

  const Job& job_;
  const enclosed::Chances& chances_;
  const Rivals& rivals_;
  const PinnedGroups& groups_;
  std::vector<End> allowed_;
  long budget_;
  /// One for each chunk, so that the threads have no say in which columns are refined.
  std::vector<long> purses_;
  std::atomic<long> spent_ = 0;
};

/// Each column's part of an error that is small beside the total. A total far below the largest is
/// left to a later pass.
std::vector<End> allowed_errors(const Job& job, const std::vector<Wide>& totals, long pass) {
  const long largest = totals.empty() ? 0 : std::min(totals.back().upper().magnitude(), 0L);
  const long columns = End::of(static_cast<double>(job.columns())).magnitude();
  const long level = job.level() ? End::of(job.level()->get_d()).magnitude() : End().magnitude();
  std::vector<End> allowed;
  for (const Wide& total : totals) {
    const long scale = std::max(total.upper().magnitude(), level);
    allowed.push_back(End::of(1, std::max(scale - 6 * pass - 4, largest - (6 << pass)) - columns));
  }
  return allowed;
}

bool is_settled(const Job& job, const Wide& total) {
  const std::optional<Rational>& level = job.level();
  if (level) return total.upper().exact() <= *level || total.lower().exact() > *level;
  return total.is_zero() ||
         excess(total, total).upper().magnitude() < total.upper().magnitude() - narrow_bits;
}

}  // namespace

Wide survival_ceiling(const Job& job, Pinned region, Duel duel) {
  // Hoeffding's bound for objects that are drawn independently, over the chance that they then
  // number as they must. That number is the mode, so its chance is at least 1 / (n + 1).
  const long objects = region.free_objects(job).objects;
  const long shortfall = region.free_draws(job) * (duel.own - duel.other) - objects * duel.lead;
  if (shortfall <= 0 || objects == 0) return Wide(1).or_less();
  const long deviation = shortfall / objects;
  // 2.88 is below 2 / ln 2.
  const long bits = 288 * deviation * deviation / (100 * std::max(duel.own + duel.other, 1L));
  return least(Wide(End(), End::of(static_cast<double>(objects + 1), -bits)), Wide(1));
}

Duel likely_hardest_duel(Split split, const std::vector<Duel>& duels) {
  Duel hardest;
  std::optional<double> most;
  for (const Duel& duel : duels) {
    if (duel.own <= duel.lead) continue;
    const long shortfall =
        2 * split.train() * (duel.own - duel.other) - split.objects() * (2 * duel.lead + 1);
    const double deviations =
        static_cast<double>(shortfall) / std::sqrt(static_cast<double>(duel.own + duel.other + 1));
    if (most >= deviations) continue;
    most = deviations;
    hardest = duel;
  }
  return hardest;
}

Enclosures enclose_hardest_duels(Job& job, const Rivals& rivals, std::string_view stage) {
  const PinnedGroups groups = pinned_groups(job, rivals.pins().in_train, rivals.pins().in_control);
  const enclosed::Chances& chances = job.chances();
  std::vector<Wide> totals = sum_over_groups(
      job, groups, stage, [&](Pinned region) { return pinned_chances(job, chances, region); });
  DuelPass survey(job, rivals, groups, allowed_errors(job, totals, 0), 0);
  const std::optional<std::vector<Wide>> rough = survey.run(stage);
  job.charge(survey.operations());  // Throws if there is no sum.
  totals = rough.value();
  for (long number = 0, cost = survey.operations(); number < most_passes; ++number) {
    const bool settled =
        std::ranges::all_of(totals, [&](const Wide& total) { return is_settled(job, total); });
    if ((settled && (job.level() || cost > cheap_pass)) || cost > job.operations_left()) break;
    DuelPass pass(job, rivals, groups, allowed_errors(job, totals, number),
                  (job.operations_left() - survey.operations()) / 4 * 3);
    const std::optional<std::vector<Wide>> sum = pass.run(stage);
    cost = pass.operations();
    job.charge(std::min(cost, job.operations_left()));
    if (sum) std::ranges::transform(totals, *sum, totals.begin(), enclosed::meet);
  }
  return as_enclosures(totals);
}

}  // namespace overfit::combinatorial
