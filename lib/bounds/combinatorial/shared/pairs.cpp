#include "bounds/combinatorial/shared/pairs.hpp"

#include <atomic>
#include <string>

namespace overfit::combinatorial {
namespace {

/// (errors, columns) for each layer that is not empty.
std::vector<std::pair<long, long>> layer_sizes(const Job& job) {
  std::map<long, long> sizes;
  for (std::size_t a = 0; a < job.columns(); ++a) ++sizes[job.matrix().errors(a)];
  return {sizes.begin(), sizes.end()};
}

/// Of two sets with a <= b objects, whose greatest is a.
long least_overlap(const Job& job, long a, long b) {
  return std::max(0L, a + b - job.split().objects());
}

std::string event_key(const char* work, Event event) {
  return work + std::to_string(static_cast<int>(event));
}

/// By column and then by point.
struct Overlaps {
  std::vector<std::vector<Integer>> own;
  std::vector<std::vector<Integer>> shared;
};

Overlaps count_overlaps(Job& job, Event event) {
  const Integer columns = job.columns();
  job.charge(columns * columns * (job.prices().overlap + 2));
  const Integer most_shapes = layer_sizes(job).size() * (job.split().objects() / 4 + 1);
  job.charge(columns * std::min(columns, most_shapes) * job.points() * job.prices().sum / 2);
  job.keep_counts(2 * columns * job.points());
  const PairTable& table = PairTable::of(job, event);

  Overlaps overlaps;
  overlaps.own.assign(job.columns(), std::vector<Integer>(job.points()));
  overlaps.shared = overlaps.own;
  std::vector<std::vector<std::uint32_t>> tallies(worker_count(job.run(), job.columns()));
  for_each_chunk(job.run(), "adding overlaps", job.columns(),
                 [&](std::size_t worker, std::uint64_t a) {
                   std::vector<std::uint32_t>& tally = tallies[worker];
                   tally.resize(table.shapes());
                   std::vector<std::uint32_t> met;
                   for (std::size_t b = 0; b < job.columns(); ++b) {
                     const std::uint32_t shape = table.shape(a, b);
                     if (tally[shape]++ == 0) met.push_back(shape);
                   }
                   for (const std::uint32_t shape : met) {
                     for (std::size_t point = 0; point < job.points(); ++point) {
                       mpz_addmul_ui(overlaps.shared[a][point].get_mpz_t(),
                                     table.count(shape, point).get_mpz_t(), tally[shape]);
                     }
                     tally[shape] = 0;
                   }
                   for (std::size_t point = 0; point < job.points(); ++point) {
                     overlaps.own[a][point] = table.count(table.shape(a, a), point);
                   }
                 });
  return overlaps;
}

/// By halves, since the denominators multiply.
Rational sum_of_fractions(const Job& job, std::span<const Rational> terms) {
  if (terms.size() == 1) return terms.front();
  job.pulse();
  const std::size_t half = terms.size() / 2;
  return sum_of_fractions(job, terms.first(half)) + sum_of_fractions(job, terms.subspan(half));
}

}  // namespace

const PairTable& PairTable::of(Job& job, Event event) {
  return job.shared(event_key("pairs", event), [&] { return PairTable(job, event); });
}

PairTable::PairTable(Job& job, Event event) {
  job.charge(Integer(job.columns()) * job.columns() * job.prices().overlap / 2);
  const std::vector<std::pair<long, long>> layers = layer_sizes(job);
  layers_ = layers.size();
  for (std::size_t a = 0; a < job.columns(); ++a) {
    bits_.push_back(job.matrix().bits(a));
    layer_.push_back(std::ranges::lower_bound(layers, std::pair{job.matrix().errors(a), 0L}) -
                     layers.begin());
  }
  lay_out_slots(job, layers);
  const std::vector<TwoSets> shapes = number_shapes(job, layers);
  counts_.resize(shapes.size());
  const long fewest = layers.front().first;
  for_each_chunk(job.run(), "counting pairs", shapes.size(), [&](std::size_t, std::uint64_t i) {
    const bool own = event == Event::overfits;
    std::vector<std::pair<long, long>> limits(job.points());
    for (std::size_t point = 0; point < job.points(); ++point) {
      limits[point] = {job.threshold(point, own ? shapes[i].a : fewest),
                       job.threshold(point, own ? shapes[i].b : fewest)};
    }
    counts_[i] = joint_tails(job, shapes[i], job.split().train(), limits);
  });
}

void PairTable::lay_out_slots(Job& job, const std::vector<std::pair<long, long>>& layers) {
  const long objects = job.split().objects();
  // Before the pairs are seen, each is taken to have a shape of its own, as far as there are any.
  const auto shapes_between = [&](std::size_t i, std::size_t j) {
    const long room = layers[i].first + 1 - least_overlap(job, layers[i].first, layers[j].first);
    return std::min(room, layers[i].second * layers[j].second);
  };
  const std::size_t stride = layers_ / 64 + 1;
  Integer shapes;
  Integer cost;
  for (std::size_t j = stride / 2; j < layers_; j += stride) {
    for (std::size_t i = stride / 2; i <= j; i += stride) {
      const long a = layers[i].first;
      const long b = layers[j].first;
      const Integer count = Integer(shapes_between(i, j)) * stride * stride;
      shapes += count;
      cost += count * joint_tails_cost(job, {objects, a, b, a * b / objects});
    }
  }
  job.charge(cost);
  job.keep_counts(shapes * job.points());
  job.keep_bytes(Integer(layers_) * layers_ * (8 + objects / 2));

  first_slot_.resize(layers_ * layers_);
  long slots = 0;
  for (std::size_t j = 0; j < layers_; ++j) {
    for (std::size_t i = 0; i <= j; ++i) {
      const long first = slots - least_overlap(job, layers[i].first, layers[j].first);
      first_slot_[i * layers_ + j] = first_slot_[j * layers_ + i] = first;
      slots = first + layers[i].first + 1;
    }
  }
  shape_in_slot_.resize(slots);
}

std::vector<TwoSets> PairTable::number_shapes(const Job& job,
                                              const std::vector<std::pair<long, long>>& layers) {
  for_each_chunk(job.run(), "sorting pairs", job.columns(), [&](std::size_t, std::uint64_t a) {
    for (std::size_t b = 0; b <= a; ++b) {
      // std::atomic_ref is missing from libc++ before version 19.
      auto* const seen = &shape_in_slot_[slot(a, b)];
      if (__atomic_load_n(seen, __ATOMIC_RELAXED) == 0) __atomic_store_n(seen, 1, __ATOMIC_RELAXED);
    }
  });
  std::vector<TwoSets> shapes;
  for (std::size_t j = 0; j < layers_; ++j) {
    for (std::size_t i = 0; i <= j; ++i) {
      const long a = layers[i].first;
      const long b = layers[j].first;
      for (long both = least_overlap(job, a, b); both <= a; ++both) {
        std::uint32_t& shape = shape_in_slot_[first_slot_[i * layers_ + j] + both];
        if (shape == 0) continue;
        shape = shapes.size();
        shapes.push_back({job.split().objects(), a, b, both});
      }
    }
  }
  return shapes;
}

Counts sum_of_overlap_terms(Job& job, Event event, OverlapTerm term) {
  job.charge(Integer(job.columns()) * job.points() * job.prices().fraction *
             std::bit_width(job.columns()) / 2);
  const Overlaps& overlaps =
      job.shared(event_key("overlaps", event), [&] { return count_overlaps(job, event); });
  Counts counts = job.zero_counts();
  for_each_chunk(job.run(), "lower bounds", job.points(), [&](std::size_t, std::uint64_t point) {
    std::vector<Rational> terms(job.columns());
    for (std::size_t a = 0; a < job.columns(); ++a) {
      const Integer& own = overlaps.own[a][point];
      if (own != 0) terms[a] = term(own, overlaps.shared[a][point]);
    }
    counts.totals[point] = sum_of_fractions(job, terms);
    if (job.options().terms) counts.terms[point] = std::move(terms);
  });
  return counts;
}

}  // namespace overfit::combinatorial
