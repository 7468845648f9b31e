#include "counting/sample/walk/tour.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

namespace overfit::graph_walk {
namespace {

using StopSet = std::array<Word, words_for(largest_patch)>;

StopSet common_stops(const StopSet& a, const StopSet& b) {
  StopSet both{};
  for (std::size_t w = 0; w < both.size(); ++w) both[w] = a[w] & b[w];
  return both;
}

/// The first with the least cost. The set is not empty.
template <typename Cost>
std::size_t cheapest_stop(const StopSet& stops, Cost cost) {
  long best = std::numeric_limits<long>::max();
  for_each_bit(stops, [&](std::size_t stop) {
    best = std::min<long>(best, cost(stop) * largest_patch + stop);
  });
  return best % largest_patch;
}

}  // namespace

void Tour::pack(Patch patch) {
  const Word* origin = patch.front().bits;
  std::ranges::fill(varying_, 0);
  for (const Stop& stop : patch) {
    for (std::size_t w = 0; w < words_; ++w) varying_[w] |= stop.bits[w] ^ origin[w];
  }
  std::uint32_t places = 0;
  for_each_bit(varying_, [&](std::size_t object) { place_[object] = places++; });
  width_ = places / word_bits + 1;
  packed_.assign(patch.size() * width_, 0);
  for (std::size_t i = 0; i < patch.size(); ++i) {
    for (std::size_t w = 0; w < words_; ++w) varying_[w] = patch[i].bits[w] ^ origin[w];
    for_each_bit(varying_, [&](std::size_t object) {
      set_bit(std::span(packed_).subspan(i * width_), place_[object]);
    });
  }
}

void Tour::order(Patch patch, const Word* position) {
  pack(patch);
  const auto apart = [&](std::size_t a, std::size_t b) -> long {
    if (width_ == 1) return std::popcount(packed_[a] ^ packed_[b]);
    return distance(&packed_[a * width_], &packed_[b * width_], width_);
  };
  StopSet left{};
  std::array<StopSet, largest_patch> neighbours{};
  for (std::size_t a = 0; a < patch.size(); ++a) {
    set_bit(left, a);
    for (std::size_t b = 0; b < a; ++b) {
      if (apart(a, b) > 1) continue;
      set_bit(neighbours[a], b);
      set_bit(neighbours[b], a);
    }
  }
  const auto ways_on = [&](std::size_t stop) {
    return count_bits(common_stops(neighbours[stop], left));
  };

  std::array<Stop, largest_patch> tour{};
  std::size_t at = cheapest_stop(
      left, [&](std::size_t stop) { return distance(position, patch[stop].bits, words_); });
  for (std::size_t done = 1;; ++done) {
    tour[done - 1] = patch[at];
    flip_bit(left, at);
    if (done == patch.size()) break;
    at = ways_on(at) > 0 ? cheapest_stop(common_stops(neighbours[at], left), ways_on)
                         : cheapest_stop(left, [&](std::size_t stop) { return apart(at, stop); });
  }
  std::copy_n(tour.begin(), patch.size(), patch.begin());
}

}  // namespace overfit::graph_walk
