#include "bounds/combinatorial/enclosed/pair_chances.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>

#include "bounds/combinatorial/enclosed/sums.hpp"
#include "core/bits.hpp"

namespace overfit::combinatorial {
namespace {

/// The bits that a probability should keep, and the fewest with which it is worth having.
constexpr long wanted_bits = 36;
constexpr long fewest_pair_bits = 24;

/// One pair of events, which stands for all that agree with it in sizes and limits.
struct PairShape {
  std::size_t a;
  std::size_t b;
  TwoSets sets;
};

/// As `joint_tails`.
std::vector<Wide> joint_chances(const Job& job, const enclosed::Chances& chances, TwoSets sets,
                                const FewErrors& a, const FewErrors& b, long bits) {
  const Cells by_a(chances, pools_by_a(sets), job.split().train(), bits);
  const Cells by_b(chances, pools_by_b(sets), job.split().train(), bits);
  const Wide left_out = by_a.left_out() + by_b.left_out();
  Wide tail;
  const auto raise = [&](const Cells& cells, long& own, long most, long other) {
    for (long s = std::max(own + 1, cells.first()); s <= std::min(most, cells.last()); ++s) {
      job.pulse();
      tail += cells.chance(s, other);
    }
    own = std::max(own, most);
  };
  std::vector<Wide> tails(job.points());
  long in_a = -1;
  long in_b = -1;
  for (std::size_t point = 0; point < tails.size(); ++point) {
    raise(by_a, in_a, a.most[point], in_b);
    raise(by_b, in_b, b.most[point], in_a);
    tails[point] = tail + left_out;
  }
  return tails;
}

/// Fills in each pair's shape, and returns one pair of each.
std::vector<PairShape> number_pairs(const Job& job, const std::vector<FewErrors>& events,
                                    std::vector<std::uint32_t>& shape_of_pair) {
  const ErrorMatrix& matrix = job.matrix();
  std::map<std::pair<long, std::vector<long>>, std::uint64_t> kinds;
  std::vector<std::uint64_t> kind_of;
  for (const FewErrors& event : events) {
    const std::pair kind{matrix.errors(event.column), event.most};
    kind_of.push_back(kinds.try_emplace(kind, kinds.size()).first->second);
  }
  std::vector<PairShape> shapes;
  std::unordered_map<std::uint64_t, std::uint32_t> numbers;
  const std::size_t size = events.size();
  for (std::size_t a = 0; a < size; ++a) {
    report_progress(job.run(), "sorting pairs", static_cast<double>(a * a) / (size * size));
    const long errors = matrix.errors(events[a].column);
    for (std::size_t b = 0; b <= a; ++b) {
      const long both =
          errors - count_difference(matrix.bits(events[a].column), matrix.bits(events[b].column));
      const auto [low, high] = std::minmax(kind_of[a], kind_of[b]);
      const std::uint64_t key = (low * kinds.size() + high) * (matrix.objects() + 1) + both;
      const auto [found, is_new] = numbers.try_emplace(key, shapes.size());
      if (is_new) {
        job.hold_bytes(Integer(shapes.size()) * (100 + sizeof(Wide) * job.points()));
        shapes.push_back({a, b, {matrix.objects(), errors, matrix.errors(events[b].column), both}});
      }
      shape_of_pair[a * size + b] = shape_of_pair[b * size + a] = found->second;
    }
  }
  return shapes;
}

/// The bits that the least of these probabilities needs, or fewer if the budget is short.
long charge_for_pairs(Job& job, const std::vector<PairShape>& shapes,
                      const std::vector<std::vector<Wide>>& singles) {
  long bits = fewest_pair_bits;
  for (std::size_t point = 0; point < job.points(); ++point) {
    End largest;
    for (const std::vector<Wide>& single : singles)
      largest = std::max(largest, single[point].upper());
    if (largest > End()) bits = std::max(bits, wanted_bits + Cells::bits_for(End::of(1), largest));
  }
  const auto cost = [&] {
    const std::size_t stride = shapes.size() / 1000 + 1;
    Integer sum;
    for (std::size_t i = 0; i < shapes.size(); i += stride) {
      sum += 40 * job.points();
      if (shapes[i].a != shapes[i].b)
        sum += Cells::cost(job.split(), pools_by_a(shapes[i].sets), bits);
    }
    return Integer(2 * sum * stride);
  };
  bits = std::min(bits, Cells::most_bits);
  while (bits > fewest_pair_bits && cost() > job.operations_left() / 2) {
    bits = std::max(fewest_pair_bits, 2 * bits / 3);
  }
  job.charge(cost());
  return bits;
}

/// A sum of terms of either sign.
class SignedSum {
 public:
  void add(const Wide& size, const Rational& factor) {
    const double value = std::abs(factor.get_d());
    (factor < 0 ? negative_ : positive_) += size * Wide(enclosed::outward(value, value));
  }
  [[nodiscard]] Rational lower() const {
    return positive_.lower().exact() - negative_.upper().exact();
  }
  [[nodiscard]] Rational upper() const {
    return positive_.upper().exact() - negative_.lower().exact();
  }

 private:
  Wide positive_;
  Wide negative_;
};

/// A term is P times a falling function of S / P, which is at least 1. This is that function.
Rational term_over_own(OverlapTerm term, End shared_over_own) {
  const Rational times = std::max(shared_over_own, End::of(1)).exact();
  return term(times.get_den(), times.get_num()) / times.get_den();
}

}  // namespace

FewErrors within_threshold(const Job& job, std::size_t column, long errors) {
  FewErrors event{column, std::vector<long>(job.points())};
  for (std::size_t point = 0; point < job.points(); ++point) {
    event.most[point] = job.threshold(point, errors);
  }
  return event;
}

std::vector<Wide> chances_of(const Job& job, const enclosed::Chances& chances,
                             const FewErrors& event) {
  return tails_at(draws_of(job, chances, {job.matrix().errors(event.column), 0, 0}), job.points(),
                  [&](std::size_t point) { return event.most[point]; });
}

const PairChances& PairChances::of(Job& job, Event event) {
  return job.shared("pair chances" + std::to_string(static_cast<int>(event)), [&] {
    job.foresee(Integer(job.columns()) * job.columns() * job.prices().overlap);
    job.keep_bytes(Integer(job.columns()) * job.points() * 2 * sizeof(long));
    const long fewest = job.matrix().errors(job.best_column());
    std::vector<FewErrors> events;
    for (std::size_t a = 0; a < job.columns(); ++a) {
      events.push_back(
          within_threshold(job, a, event == Event::overfits ? job.matrix().errors(a) : fewest));
    }
    return PairChances(job, events);
  });
}

PairChances::PairChances(Job& job, const std::vector<FewErrors>& events) : size_(events.size()) {
  const enclosed::Chances& chances = job.chances();
  const Integer size = size_;
  job.charge(size * size * (job.prices().overlap + 30) +
             size * pinned_chances_cost(job, {job.split().objects() / 2, 0, 0}));
  job.keep_bytes(size * size * sizeof(std::uint32_t) + size * job.points() * sizeof(Wide));
  shape_of_pair_.resize(size_ * size_);
  const std::vector<PairShape> shapes = number_pairs(job, events, shape_of_pair_);
  shapes_ = shapes.size();
  job.keep_bytes(Integer(shapes_) * job.points() * sizeof(Wide));

  std::vector<std::vector<Wide>> singles(size_);
  for_each_chunk(job.run(), "enclosing tails", size_, [&](std::size_t, std::uint64_t a) {
    singles[a] = chances_of(job, chances, events[a]);
  });
  const long bits = charge_for_pairs(job, shapes, singles);
  chances_.resize(shapes_ * job.points());
  for_each_chunk(job.run(), "enclosing pairs", shapes_, [&](std::size_t, std::uint64_t i) {
    const auto& [a, b, sets] = shapes[i];
    const std::vector<Wide> joint =
        a == b ? singles[a] : joint_chances(job, chances, sets, events[a], events[b], bits);
    for (std::size_t point = 0; point < joint.size(); ++point) {
      chances_[point * shapes_ + i] =
          meet(joint[point], least(singles[a][point], singles[b][point]).or_less());
    }
  });
}

Enclosures PairChances::sum_of_terms(Job& job, OverlapTerm term) const {
  job.charge(Integer(size_) * job.points() * (2500 + 6 * size_));
  Enclosures sums{std::vector(job.points(), Enclosure(0))};
  for_each_chunk(job.run(), "lower bounds", job.points(), [&](std::size_t, std::uint64_t point) {
    SignedSum below;
    SignedSum above;
    for (std::size_t a = 0; a < size_; ++a) {
      job.pulse();
      const Wide& own = both(a, a, point);
      if (own.is_zero()) continue;
      Wide shared;
      for (std::size_t b = 0; b < size_; ++b) shared += both(a, b, point);
      const Wide times = shared / own;
      below.add(own, term_over_own(term, times.upper()));
      above.add(own, term_over_own(term, times.lower()));
    }
    sums.totals[point] = Enclosure::between(below.lower(), above.upper());
  });
  return sums;
}

}  // namespace overfit::combinatorial
