#include "counting/sample/walk/patches.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "core/bits.hpp"
#include "core/parallel.hpp"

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

/// Orders a patch greedily: next comes the nearest column, and of those the one that has the fewest
/// neighbours left, which would otherwise be stranded (Warnsdorff's rule).
class Tour {
 public:
  explicit Tour(std::size_t words) : words_(words), varying_(words), place_(words * word_bits) {}

  /// The tour starts at the column nearest to `position`.
  void order(Patch patch, const Word* position);

 private:
  /// Keeps of each column only the objects that vary in the patch, which usually fit one word.
  void pack(Patch patch);

  std::size_t words_;
  std::vector<Word> varying_;
  std::vector<std::uint32_t> place_;
  std::size_t width_ = 0;
  std::vector<Word> packed_;
};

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

/// The objects on which two columns differ. A column's place is how many of them it has crossed.
class Axis {
 public:
  void stretch(const Word* from, const Word* to, std::size_t words) {
    parts_.clear();
    for (std::size_t w = 0; w < words; ++w) {
      if (from[w] != to[w]) parts_.push_back({w, from[w], from[w] ^ to[w]});
    }
  }

  [[nodiscard]] std::uint32_t place(const Word* bits) const {
    std::uint32_t crossed = 0;
    for (const auto& [word, from, mask] : parts_) {
      crossed += std::popcount((bits[word] ^ from) & mask);
    }
    return crossed;
  }

 private:
  struct Part {
    std::size_t word;
    Word from;
    Word mask;
  };

  std::vector<Part> parts_;
};

class Bisection {
 public:
  Bisection(const CountProblem& problem, std::size_t spacing, const RunControl& run)
      : words_(words_for(problem.split.objects())), spacing_(spacing), run_(run), tour_(words_) {
    const auto& contenders = problem.ranking.contenders;
    stops_.reserve(contenders.size());
    for (std::uint32_t at = 0; at < contenders.size(); ++at) {
      stops_.push_back({problem.matrix.bits(contenders[at].column).data(), at});
    }
    spare_.resize(stops_.size());
    const auto mean_score = [&](const Contender& c) { return problem.mean_score(c); };
    position_ = problem.matrix.bits(std::ranges::min(contenders, {}, mean_score).column).data();
  }

  void visit_all(const std::function<void(Patch)>& visit) {
    for (std::vector<Patch> waiting{stops_}; !waiting.empty();) {
      check_stop(run_);
      const Patch part = waiting.back();
      waiting.pop_back();
      const std::size_t first = part.data() - stops_.data() + spacing_ / 2;
      if (first / spacing_ == (first + part.size()) / spacing_) continue;
      if (part.size() > largest_patch) {
        const auto [near, far] = halve(part);
        waiting.insert(waiting.end(), {far, near});
      } else {
        tour_.order(part, position_);
        position_ = part.back().bits;
        visit(part);
      }
    }
  }

 private:
  /// Among a few of the stops.
  [[nodiscard]] const Word* farthest(Patch part, const Word* from) const {
    constexpr std::size_t tried = 48;
    std::pair<long, const Word*> best{0, from};
    for (std::size_t i = 0; i < tried; ++i) {
      const Word* bits = part[i * (part.size() - 1) / (tried - 1)].bits;
      if (const long far = distance(from, bits, words_); far > best.first) best = {far, bits};
    }
    return best.second;
  }

  /// The half that is nearer to the walk's position comes first.
  std::pair<Patch, Patch> halve(Patch part) {
    const Word* from = farthest(part, part.front().bits);
    const Word* to = farthest(part, from);
    axis_.stretch(from, to, words_);
    counts_.assign(axis_.place(to) + 1, 0);
    constexpr std::size_t ahead = 12;
    for (std::size_t i = 0; i < part.size(); ++i) {
      const Word* coming = part[std::min(i + ahead, part.size() - 1)].bits;
      __builtin_prefetch(coming);
      __builtin_prefetch(coming + words_ - 1);
      ++counts_[part[i].key = axis_.place(part[i].bits)];
    }

    const std::size_t half = part.size() / 2;
    std::uint32_t middle = 0;
    std::size_t below = 0;
    while (below + counts_[middle] <= half) below += counts_[middle++];
    // Stops at one place stay together, unless that leaves too few on one side.
    const std::size_t through = below + counts_[middle];
    std::size_t cut = half - below <= through - half ? below : through;
    if (8 * std::min(cut, part.size() - cut) < part.size()) cut = half;

    std::size_t level_left = cut - below;
    std::size_t lows = 0;
    std::size_t highs = 0;
    for (const Stop stop : part) {
      const bool level = stop.key == middle && level_left > 0;
      const bool low = level || stop.key < middle;
      level_left -= level ? 1 : 0;
      part[lows] = spare_[highs] = stop;
      lows += low ? 1 : 0;
      highs += low ? 0 : 1;
    }
    std::copy_n(spare_.begin(), highs, part.begin() + cut);
    if (axis_.place(position_) < middle + (cut > below ? 1 : 0)) {
      return {part.first(cut), part.subspan(cut)};
    }
    return {part.subspan(cut), part.first(cut)};
  }

  std::size_t words_;
  std::size_t spacing_;
  const RunControl& run_;
  Tour tour_;
  std::vector<Stop> stops_;
  std::vector<Stop> spare_;
  std::vector<std::size_t> counts_;
  Axis axis_;
  const Word* position_ = nullptr;
};

}  // namespace

void for_each_patch(const CountProblem& problem, std::size_t spacing, const RunControl& run,
                    const std::function<void(Patch)>& visit) {
  Bisection(problem, spacing, run).visit_all(visit);
}

}  // namespace overfit::graph_walk
