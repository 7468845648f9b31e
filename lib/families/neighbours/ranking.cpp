// Distances are first found from the leading bits of the coordinates. In those units each gap is
// off by less than 1, so a distance is off by less than the root of the number of features. Only
// neighbours that this leaves too close to call are compared in long integers.
#include "families/neighbours/ranking.hpp"

#include <algorithm>
#include <bit>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <utility>

#include "core/work.hpp"

namespace overfit {
namespace {

long bits_in(const Integer& number) {
  return static_cast<long>(mpz_sizeinbase(number.get_mpz_t(), 2));
}

}  // namespace

NeighbourRanking::NeighbourRanking(const DataSet& data, WorkMeter& meter)
    : objects_(data.objects()),
      features_(data.features()),
      meter_(meter),
      points_(objects_ * features_),
      root_(Integer(sqrt(Integer(features_ - 1))).get_si() + 1) {
  Integer denominator = 1;
  for (const auto& point : data.points()) {
    for (const Rational& value : point) denominator = lcm(denominator, value.get_den());
    check_memory(Integer(points_.size()) * (bits_in(denominator) / 8 + 56),
                 "the points over one denominator");
  }
  Integer squared_diagonal = 0;
  for (std::size_t feature = 0; feature < features_; ++feature) {
    Rational least = data.points()[0][feature];
    for (const auto& point : data.points()) least = std::min(least, point[feature]);
    Integer range = 0;
    for (std::size_t object = 0; object < objects_; ++object) {
      const Rational value = (data.points()[object][feature] - least) * denominator;
      range = std::max(range, value.get_num());
      fmpz_set_mpz(points_[object * features_ + feature], value.get_num_mpz_t());
    }
    squared_diagonal += range * range;
  }
  dropped_bits_ = std::max(0L, (bits_in(squared_diagonal) - 61) / 2);
  Fmpz leading;
  for (const Fmpz& value : points_) {
    fmpz_fdiv_q_2exp(leading, value, dropped_bits_);
    words_.push_back(fmpz_get_si(leading));
  }
}

bool NeighbourRanking::may_be_as_near(std::int64_t nearer, std::int64_t farther) const {
  if (dropped_bits_ == 0) return nearer == farther;
  const std::int64_t distance_at_most = std::int64_t{1}
                                        << (std::bit_width<std::uint64_t>(nearer) + 1) / 2;
  return farther - nearer < 4 * root_ * (distance_at_most + root_);
}

void NeighbourRanking::rank_exactly(std::size_t centre, Place first, Place last) const {
  const std::size_t count = last - first;
  const long words = dropped_bits_ / 64 + 1;
  meter_.add(count * features_ * (40 + words * words));
  std::vector<Fmpz> distances(count);
  Fmpz gap;
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < features_; ++j) {
      fmpz_sub(gap, points_[first[i].object * features_ + j], points_[centre * features_ + j]);
      fmpz_addmul(distances[i], gap, gap);
    }
  }
  const std::int64_t own_level = first->level;
  for (std::size_t i = 0; i < count; ++i) first[i].level = i;
  std::stable_sort(first, last, [&](Neighbour a, Neighbour b) {
    return fmpz_cmp(distances[a.level], distances[b.level]) < 0;
  });
  // Two levels take turns. Those outside the range are at least 8 away.
  std::int64_t level = own_level;
  std::int64_t before = first->level;
  for (auto place = first; place != last; ++place) {
    if (fmpz_equal(distances[before], distances[place->level]) == 0) level ^= 1;
    before = std::exchange(place->level, level);
  }
}

std::vector<NeighbourRanking::Neighbour> NeighbourRanking::around(std::size_t centre) const {
  std::vector<Neighbour> others;
  others.reserve(objects_ - 1);
  for (std::size_t other = 0; other < objects_; ++other) {
    std::int64_t distance = 0;
    for (std::size_t j = 0; j < features_; ++j) {
      const std::int64_t gap = words_[other * features_ + j] - words_[centre * features_ + j];
      distance += gap * gap;
    }
    if (other != centre) others.push_back({distance, other});
  }
  using boost::sort::pdqsort_branchless;
  pdqsort_branchless(others.begin(), others.end(),
                     [](Neighbour a, Neighbour b) { return a.level < b.level; });
  for (auto first = others.begin(); first != others.end();) {
    auto last = first + 1;
    while (last != others.end() && may_be_as_near(last[-1].level, last->level)) ++last;
    if (last - first > 1) {
      pdqsort_branchless(first, last, [](Neighbour a, Neighbour b) { return a.object < b.object; });
      if (dropped_bits_ > 0) rank_exactly(centre, first, last);
    }
    first = last;
  }
  return others;
}

}  // namespace overfit
