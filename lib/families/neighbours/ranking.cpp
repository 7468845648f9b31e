#include "families/neighbours/ranking.hpp"

#include <algorithm>
#include <numeric>

namespace overfit {

NeighbourRanking::NeighbourRanking(const DataSet& data)
    : objects_(data.objects()), features_(data.features()), points_(objects_ * features_) {
  Integer denominator = 1;
  for (const auto& point : data.points()) {
    for (const Rational& value : point) denominator = lcm(denominator, value.get_den());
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
  if (squared_diagonal.fits_slong_p()) {
    for (const Fmpz& value : points_) words_.push_back(fmpz_get_si(value));
  }
}

std::vector<std::size_t> NeighbourRanking::around(std::size_t centre) const {
  std::vector<std::size_t> others(objects_ - 1);
  std::iota(others.begin(), others.begin() + centre, 0);
  std::iota(others.begin() + centre, others.end(), centre + 1);
  if (!words_.empty()) {
    std::vector<std::int64_t> distances(objects_);
    for (const std::size_t other : others) {
      for (std::size_t j = 0; j < features_; ++j) {
        const std::int64_t gap = words_[other * features_ + j] - words_[centre * features_ + j];
        distances[other] += gap * gap;
      }
    }
    std::stable_sort(others.begin(), others.end(),
                     [&](std::size_t a, std::size_t b) { return distances[a] < distances[b]; });
    return others;
  }
  std::vector<Fmpz> distances(objects_);
  Fmpz gap;
  for (const std::size_t other : others) {
    for (std::size_t j = 0; j < features_; ++j) {
      fmpz_sub(gap, points_[other * features_ + j], points_[centre * features_ + j]);
      fmpz_addmul(distances[other], gap, gap);
    }
  }
  std::stable_sort(others.begin(), others.end(), [&](std::size_t a, std::size_t b) {
    return fmpz_cmp(distances[a], distances[b]) < 0;
  });
  return others;
}

}  // namespace overfit
