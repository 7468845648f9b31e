#include "families/neighbours/votes.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/parallel.hpp"

namespace overfit {

PascalTable::PascalTable(long rows, long columns, const RunControl& run)
    : columns_(columns), entries_(rows * columns) {
  for (long n = 0; n < rows; ++n) {
    if (n % 64 == 0) report_progress(run, "binomial coefficients", static_cast<double>(n) / rows);
    fmpz_one(entries_[n * columns]);
    for (long j = 1; j <= std::min(n, columns - 1); ++j) {
      fmpz_add(entries_[n * columns + j], (*this)(n - 1, j - 1), (*this)(n - 1, j));
    }
  }
}

Integer PascalTable::bytes(long rows, long columns) {
  Integer total = Integer(rows) * columns * sizeof(Fmpz);
  for (long n = 0; n < rows; ++n) {
    const long bits =
        std::min(n, (columns - 1) * static_cast<long>(std::bit_width<unsigned long>(n)));
    if (bits > 62) total += std::min(n, columns) * (bits / 8 + 48);
  }
  return total;
}

VoteCounter::VoteCounter(const PascalTable& choose, long voters, VoteTies ties)
    : choose_(choose), voters_(voters), ties_(ties), product_(voters) {}

void VoteCounter::add_wins(Fmpz& sum, std::span<const long> nearer, std::size_t own,
                           std::size_t farthest) {
  const long others = std::accumulate(nearer.begin(), nearer.end(), 0L) - nearer[own];
  const long fewest = std::max(0L, voters_ - 1 - others);
  for (long taken = std::min(nearer[own], voters_ - 1); taken >= fewest; --taken) {
    const long own_votes = taken + (farthest == own ? 1 : 0);
    const long seats = voters_ - 1 - taken;
    if (2 * own_votes > voters_) {
      fmpz_addmul(sum, choose_(nearer[own], taken), choose_(others, seats));
      continue;
    }
    // Fewer votes of its own cannot win where these cannot.
    if (!find_rivals(nearer, own, farthest, own_votes, seats)) return;
    count_seatings(seats);
    fmpz_addmul(sum, choose_(nearer[own], taken), ways_);
  }
}

bool VoteCounter::find_rivals(std::span<const long> nearer, std::size_t own, std::size_t farthest,
                              long own_votes, long seats) {
  rivals_.clear();
  long unlimited = 0;  // Classes that cannot pass their limit count as one.
  long room = 0;
  for (std::size_t rival = 0; rival < nearer.size(); ++rival) {
    if (rival == own) continue;
    const bool may_tie = ties_ == VoteTies::optimistic || (ties_ == VoteTies::first && own < rival);
    const long most = own_votes - (may_tie ? 0 : 1) - (rival == farthest ? 1 : 0);
    if (most < 0) return false;
    room += std::min(nearer[rival], most);
    if (most >= std::min(nearer[rival], seats)) {
      unlimited += nearer[rival];
    } else if (most > 0) {
      rivals_.push_back({nearer[rival], most});
    }
  }
  if (unlimited > 0 || rivals_.empty()) rivals_.push_back({unlimited, std::min(unlimited, seats)});
  return room >= seats;
}

void VoteCounter::count_seatings(long seats) {
  // The coefficient of z^seats in the product of the rivals' sums of C(objects, v) z^v, v <= most.
  long degree = 0;
  fmpz_one(product_[0]);
  for (const auto [objects, most] : std::span(rivals_).first(rivals_.size() - 1)) {
    const long raised = std::min(degree + most, seats);
    for (long power = raised; power > 0; --power) {
      if (power > degree) fmpz_zero(product_[power]);
      for (long v = std::max(1L, power - degree); v <= std::min(most, power); ++v) {
        fmpz_addmul(product_[power], product_[power - v], choose_(objects, v));
      }
    }
    degree = raised;
  }
  const auto [objects, most] = rivals_.back();
  fmpz_zero(ways_);
  for (long v = seats - degree; v <= most; ++v) {
    fmpz_addmul(ways_, product_[seats - v], choose_(objects, v));
  }
}

}  // namespace overfit
