#include "bounds/literal_bounds.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>
#include <tuple>
#include <utility>

#include "support/reference.hpp"

namespace overfit::reference {
namespace {

long size_of(std::uint32_t set) { return std::popcount(set); }

bool strictly_inside(std::uint32_t a, std::uint32_t b) { return a != b && (a & ~b) == 0; }

/// G(n, j, e, s).
Integer few_marked(long n, long j, long e, long s) {
  Integer sum;
  for (long i = 0; i <= std::min(s, e); ++i) sum += choose(e, i) * choose(n - e, j - i);
  return sum;
}

/// Kruskal's method.
Integer heaviest_tree_weight(const std::vector<std::vector<Integer>>& weight) {
  std::vector<std::tuple<Integer, std::size_t, std::size_t>> edges;
  for (std::size_t a = 0; a < weight.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) edges.emplace_back(weight[a][b], a, b);
  }
  std::sort(edges.rbegin(), edges.rend());
  std::vector<std::size_t> part(weight.size());
  std::iota(part.begin(), part.end(), 0);
  Integer total;
  for (const auto& [value, a, b] : edges) {
    const std::size_t gone = part[a];
    const std::size_t kept = part[b];
    if (gone == kept) continue;
    total += value;
    std::ranges::replace(part, gone, kept);
  }
  return total;
}

}  // namespace

LiteralBounds::LiteralBounds(const ErrorMatrix& errors, Split split, Rational eps)
    : objects_(split.objects()), train_(split.train()), eps_(std::move(eps)) {
  for (std::size_t a = 0; a < errors.classifiers(); ++a) columns_.push_back(errors.bits(a)[0]);
}

long LiteralBounds::threshold(long errors) const {
  return floor(train_ * (errors - eps_ * (objects_ - train_)) / objects_).get_si();
}

LiteralBounds::Set LiteralBounds::up(Set a) const {
  Set set = 0;
  for (const Set b : columns_) set |= size_of(a ^ b) == 1 ? b & ~a : 0;
  return set;
}

LiteralBounds::Set LiteralBounds::down(Set a) const {
  Set set = 0;
  for (const Set b : columns_) set |= size_of(a ^ b) == 1 ? a & ~b : 0;
  return set;
}

LiteralBounds::Set LiteralBounds::inferior(Set a) const {
  Set set = 0;
  for (const Set b : columns_) set |= strictly_inside(b, a) ? a & ~b : 0;
  return set;
}

std::vector<std::size_t> LiteralBounds::minimal_columns() const {
  std::vector<std::size_t> minimal;
  for (std::size_t a = 0; a < columns_.size(); ++a) {
    if (inferior(columns_[a]) == 0) minimal.push_back(a);
  }
  return minimal;
}

Integer LiteralBounds::tail(long m, long u, long r) const {
  return few_marked(objects_ - u - r, train_ - u, m - r, threshold(m));
}

Integer LiteralBounds::against_source(Set a, Set c) const {
  const long m = size_of(a);
  const long u = size_of(up(a));
  const long beta = size_of(a & ~c);
  Integer sum;
  for (long i = 0; i <= std::min(size_of(c & ~a), beta); ++i) {
    sum += choose(beta, i) *
           few_marked(objects_ - u - beta, train_ - u - i, m - beta, threshold(m) - i);
  }
  return sum;
}

Integer LiteralBounds::against_rival(Set a, Set c) const {
  const long m = size_of(a);
  const long u = size_of(up(a));
  const long r = size_of(inferior(a));
  const long g = size_of(c & ~a & up(a));
  const long alpha = size_of(c & ~a) - g;
  const long beta = size_of(a & ~c & ~inferior(a));
  const long s = threshold(m);
  Integer sum;
  for (long i = 0; i <= beta; ++i) {
    for (long j = 0; j <= alpha; ++j) {
      if (i + (size_of(c) > m ? 1 : 0) > j + g) continue;
      sum += choose(beta, i) * choose(alpha, j) *
             few_marked(objects_ - u - r - alpha - beta, train_ - u - i - j, m - r - beta, s - i);
    }
  }
  return sum;
}

LiteralBounds::Pins LiteralBounds::pins(const std::string& name, Set a) const {
  std::vector<Set> labels;
  Set all = 0;
  for (const Set b : columns_) {
    const auto between = [&](Set c) { return strictly_inside(a, c) && strictly_inside(c, b); };
    if (!strictly_inside(a, b) || std::ranges::any_of(columns_, between)) continue;
    if (name == "sc" && size_of(a ^ b) > 1) continue;
    labels.push_back(a ^ b);
    all |= a ^ b;
  }
  Pins result{objects_ - size_of(all) - size_of(inferior(a)), std::vector<Integer>(objects_ + 1)};
  for (Set taken = 0; taken <= all; ++taken) {
    const auto is_met = [&](Set label) { return (label & taken) != 0; };
    if ((taken & ~all) == 0 && std::ranges::all_of(labels, is_met)) ++result.ways[size_of(taken)];
  }
  return result;
}

Integer LiteralBounds::term(const std::string& name, std::size_t column) const {
  const Set a = columns_[column];
  const long m = size_of(a);
  const long d = size_of(down(a));
  const long r = size_of(inferior(a));
  const long s = threshold(m);
  if (name == "sc") return tail(m, size_of(up(a)), r);
  if (name == "connectivity") return tail(m, size_of(up(a)), d);
  if (name == "expansion") {
    if (d == 0) return tail(m, 0, 0);
    return choose(m - d, s) * choose(objects_ - m, train_ - s) * (s > threshold(m - 1) ? 1 : 0);
  }
  if (name == "hasse") {
    const auto [n, ways] = pins(name, a);
    Integer sum;
    for (long v = 0; v <= objects_; ++v) sum += ways[v] * few_marked(n, train_ - v, m - r, s);
    return sum;
  }
  std::optional<Integer> least;
  for (const Set c : columns_) {
    if (down(c) != 0) continue;
    const Integer count = name == "sources" ? against_source(a, c) : against_rival(a, c);
    if (!least || count < *least) least = count;
  }
  return least.value();
}

Integer LiteralBounds::control_errors(const std::string& name, std::size_t column) const {
  const long m = size_of(columns_[column]);
  const long r = size_of(inferior(columns_[column]));
  const auto [n, ways] = pins(name, columns_[column]);
  Integer sum;
  for (long v = 0; v <= objects_; ++v) {
    sum += ways[v] * (r * choose(n, train_ - v) + (m - r) * choose(n - 1, train_ - v));
  }
  return sum;
}

Integer LiteralBounds::chosen(const std::string& name, std::size_t column) const {
  const auto [n, ways] = pins(name, columns_[column]);
  Integer sum;
  for (long v = 0; v <= objects_; ++v) sum += ways[v] * choose(n, train_ - v);
  return sum;
}

Integer LiteralBounds::cover(const std::vector<std::size_t>& members, std::size_t centre) const {
  Set all_up = ~Set{0};
  Set all_inferior = all_up;
  Set all = all_up;
  Set some = 0;
  long rho = 0;
  for (const std::size_t member : members) {
    const Set a = columns_[member];
    all_up &= up(a);
    all_inferior &= inferior(a);
    all &= a;
    some |= a;
    rho = std::max(rho, size_of(a ^ columns_[centre]));
  }
  const long m = size_of(columns_[centre]);
  const long u = size_of(all_up);
  const long r = size_of(all_inferior);
  const long c = size_of(all);
  const long w = size_of(some) - c;
  const long s = threshold(m);
  Integer box;
  for (long i = 0; i <= c - r; ++i) {
    for (long j = 0; j <= w && i + std::max(0L, m - c - w + j) <= s; ++j) {
      box += choose(c - r, i) * choose(w, j) * choose(objects_ - u - c - w, train_ - u - i - j);
    }
  }
  const Integer ball = few_marked(objects_ - u - r, train_ - u, m - r, s + rho / 2) *
                       (s >= std::max(0L, m - (objects_ - train_)) ? 1 : 0);
  return std::min(box, ball);
}

Integer LiteralBounds::joint(Set a, Set b, long most_a, long most_b) const {
  const long both = size_of(a & b);
  const long only_a = size_of(a & ~b);
  Integer sum;
  for (long i = 0; i <= both; ++i) {
    for (long j = 0; j <= only_a && i + j <= most_a; ++j) {
      sum += choose(both, i) * choose(only_a, j) *
             few_marked(objects_ - both - only_a, train_ - i - j, size_of(b & ~a), most_b - i);
    }
  }
  return sum;
}

Rational LiteralBounds::from_pairs(const std::string& name, bool for_erm) const {
  const long fewest = size_of(std::ranges::min(columns_, {}, size_of));
  const auto most = [&](Set a) { return threshold(for_erm ? fewest : size_of(a)); };
  std::vector<std::vector<Integer>> pairs;
  for (const Set a : columns_) {
    std::vector<Integer>& row = pairs.emplace_back();
    for (const Set b : columns_) row.push_back(joint(a, b, most(a), most(b)));
  }
  Rational sum = name == "hunter" ? -heaviest_tree_weight(pairs) : Integer();
  for (std::size_t a = 0; a < pairs.size(); ++a) {
    const Integer& p = pairs[a][a];
    if (p == 0) continue;
    const Integer s = std::accumulate(pairs[a].begin(), pairs[a].end(), Integer());
    const Integer f = s / p;
    if (name == "hunter") sum += p;
    if (name == "bonferroni") {
      sum += p - std::accumulate(pairs[a].begin(), pairs[a].begin() + a, Integer());
    }
    if (name == "decaen") sum += Rational(p * p) / s;
    if (name == "kat") sum += Rational((2 * f + 1) * p - s) / (f * (f + 1));
  }
  return sum;
}

Integer LiteralBounds::anchor() const {
  Integer least = choose(objects_, train_);
  for (const Set c : columns_) {
    for (long sigma = std::max(threshold(size_of(c)), -1L); sigma <= train_; ++sigma) {
      Integer sum = few_marked(objects_, train_, size_of(c), sigma);
      for (const Set a : columns_) {
        const long most = threshold(size_of(a));
        if (a != c) sum += joint(a, a, most, most) - joint(a, c, most, sigma);
      }
      least = std::min(least, sum);
    }
  }
  return least;
}

Rational LiteralBounds::bound(const std::string& name) const {
  if (name == "anchor") return anchor();
  if (name == "best") return tail(size_of(std::ranges::min(columns_, {}, size_of)), 0, 0);
  for (const std::string pairwise : {"hunter", "bonferroni", "decaen", "kat"}) {
    if (name.starts_with(pairwise)) return from_pairs(pairwise, name.ends_with("_erm"));
  }
  Integer sum;
  for (std::size_t a = 0; a < columns_.size(); ++a) sum += term(name, a);
  return sum;
}

}  // namespace overfit::reference
