// Most columns add next to nothing. A pass allows each an error: a column whose pinned term, or
// whose term against one strong rival, is within that counts from 0 to that term. Only the others
// meet every rival. Each pass allows less than the one before.
#include "bounds/combinatorial/enclosed/duel_sums.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <optional>
#include <vector>

#include "bounds/combinatorial/enclosed/sums.hpp"

namespace overfit::combinatorial {
namespace {

/// The rivals with the fewest errors, which are tried first.
constexpr std::size_t strong_rivals = 32;
constexpr long most_passes = 6;
/// A sum that is narrow to these bits gets a further pass only if that costs next to nothing.
constexpr long narrow_bits = 12;
constexpr long cheap_pass = 30'000'000;

class DuelPass {
 public:
  DuelPass(Job& job, const Duels& duels, std::vector<End> allowed)
      : job_(job),
        chances_(job.chances()),
        duels_(duels),
        allowed_(std::move(allowed)),
        budget_(job.operations_left()) {}

  /// Absent if it is past the budget.
  std::optional<std::vector<Wide>> run(std::string_view stage) {
    std::vector<Wide> sum =
        sum_in_order(job_, stage, duels_.groups.size(), [&](std::size_t i, std::span<Wide> totals) {
          add_group(duels_.groups[i].first, duels_.groups[i].second, totals);
        });
    if (spent_ > budget_) return std::nullopt;
    return sum;
  }

  /// Past the budget, the count depends on the threads.
  [[nodiscard]] long operations() const { return std::min(spent_.load(), budget_ + 1); }

 private:
  /// What the columns of one region share.
  struct Need {
    Pinned region;
    std::vector<Wide> pinned;
    /// The highest threshold at which the pinned term is too large to stand, or -1.
    long reach = -1;
    long bits = 0;
  };

  bool afford(long operations) { return (spent_ += operations) <= budget_; }

  [[nodiscard]] Need need_of(Pinned region) const {
    Need need{region, pinned_chances(job_, chances_, region)};
    const End all = draws_of(job_, chances_, region).all().upper();
    for (std::size_t point = 0; point < allowed_.size(); ++point) {
      if (need.pinned[point].upper() <= std::max(allowed_[point], End())) continue;
      need.reach = job_.threshold(point, region.errors);
      need.bits = std::max(need.bits, Cells::bits_for(all, allowed_[point]));
    }
    return need;
  }

  std::vector<Wide> term_of(const Need& need, Duel duel) {
    std::vector<Wide> term = need.pinned;
    const PoolPair pools = duel_pools(job_, need.region, duel);
    if (duel.own <= duel.lead) return term;
    if (!afford(Cells::cost(job_.split(), pools, need.bits) + 20 * std::ssize(term))) return term;
    const long drawn = need.region.free_draws(job_);
    const Cells cells(chances_, pools, drawn, need.bits);
    Wide sum;
    long s = cells.first();
    for (std::size_t point = 0; point < term.size(); ++point) {
      const long most = job_.threshold(point, need.region.errors);
      for (; s <= std::min({most, need.reach, cells.last()}); ++s) {
        job_.pulse();
        sum += cells.chance(s, duel.lead + drawn - s);
      }
      const Wide pinned = term[point].or_less();
      term[point] = meet(sum + (most > need.reach ? pinned : cells.left_out()), pinned);
    }
    return term;
  }

  std::vector<Wide> least_term(const Need& need, std::size_t column) {
    const std::span strong(duels_.rivals.data(), std::min(duels_.rivals.size(), strong_rivals));
    if (strong.size() < duels_.rivals.size()) {
      afford(std::ssize(strong) * duel_price(job_));
      std::vector<Wide> term =
          term_of(need, likely_hardest_duel(job_.split(), column, strong, duels_.duel_of));
      if (std::ranges::equal(term, allowed_, std::less_equal{}, &Wide::upper)) {
        for (Wide& value : term) value = value.or_less();
        return term;
      }
    }
    std::vector<Wide> term = need.pinned;
    if (!afford(std::ssize(duels_.rivals) * duel_price(job_))) return term;
    for (const Duel& duel : hardest_duels(column, duels_.rivals, duels_.duel_of)) {
      std::ranges::transform(term, term_of(need, duel), term.begin(), enclosed::least);
    }
    return term;
  }

  void add_group(Pinned region, const std::vector<std::size_t>& columns, std::span<Wide> totals) {
    if (!afford(pinned_chances_cost(job_, region))) return;
    const Need need = need_of(region);
    if (need.reach < 0) {
      for (std::size_t point = 0; point < totals.size(); ++point) {
        totals[point] += Wide(std::ssize(columns)) * need.pinned[point].or_less();
      }
      return;
    }
    for (const std::size_t column : columns) {
      if (!afford(50 + 10 * std::ssize(totals))) return;
      job_.pulse();
      std::ranges::transform(totals, least_term(need, column), totals.begin(), std::plus{});
    }
  }

  const Job& job_;
  const enclosed::Chances& chances_;
  const Duels& duels_;
  std::vector<End> allowed_;
  long budget_;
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
    allowed.push_back(
        End::of(1, std::max(scale - 6 * (pass + 1), largest - (6 << pass)) - columns));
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

Duel likely_hardest_duel(Split split, std::size_t column, std::span<const std::size_t> rivals,
                         const DuelOf& duel_of) {
  Duel hardest;
  std::optional<double> most;
  for (const std::size_t rival : rivals) {
    const Duel duel = duel_of(column, rival);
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

Enclosures enclose_hardest_duels(Job& job, const Duels& duels, std::string_view stage) {
  const enclosed::Chances& chances = job.chances();
  std::vector<Wide> totals = sum_over_groups(job, duels.groups, stage, [&](Pinned region) {
    return pinned_chances(job, chances, region);
  });
  for (Wide& total : totals) total = total.or_less();
  for (long number = 0; number < most_passes; ++number) {
    DuelPass pass(job, duels, allowed_errors(job, totals, number));
    const std::optional<std::vector<Wide>> sum = pass.run(stage);
    // A first pass that fails is refused here.
    job.charge(sum || number == 0 ? pass.operations() : job.operations_left());
    if (!sum) break;
    std::ranges::transform(totals, *sum, totals.begin(), enclosed::meet);
    const bool settled =
        std::ranges::all_of(totals, [&](const Wide& total) { return is_settled(job, total); });
    if (settled && (job.level() || pass.operations() > cheap_pass)) break;
    if (pass.operations() > job.operations_left()) break;
  }
  return as_enclosures(totals);
}

}  // namespace overfit::combinatorial
