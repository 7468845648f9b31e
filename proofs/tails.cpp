#include "proofs/tails.hpp"

#include <algorithm>
#include <map>

namespace overfit::proofs {

const Integer& pascal(long n, long j) {
  static const Integer zero;
  static const auto triangle = [] {
    std::vector<std::vector<Integer>> rows(201);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      rows[row].assign(row + 1, 1);
      for (std::size_t i = 1; i < row; ++i) rows[row][i] = rows[row - 1][i - 1] + rows[row - 1][i];
    }
    return rows;
  }();
  return j < 0 || j > n ? zero : triangle.at(n)[j];
}

Integer partitions_with(Split split, long m, long s) {
  return pascal(m, s) * pascal(split.objects() - m, split.train() - s);
}

std::vector<WorstTail> worst_tails(Split split) {
  struct Tail {
    Integer count;
    long errors = 0;
  };
  const long l = split.train();
  const long k = split.control();
  // By l k delta, the largest first.
  std::map<long, Tail, std::greater<>> jumps;
  for (long m = 0; m <= l + k; ++m) {
    Integer count;
    for (long s = std::max(0L, m - k); (m - s) * l >= s * k; ++s) {
      count += partitions_with(split, m, s);
      if (Tail& tail = jumps[(m - s) * l - s * k]; count > tail.count) tail = {count, m};
    }
  }
  std::vector<WorstTail> tails;
  tails.reserve(jumps.size());
  Tail worst;
  for (const auto& [excess, tail] : jumps) {
    if (tail.count > worst.count) worst = tail;
    tails.push_back({ratio(excess, l * k), ratio(worst.count, pascal(l + k, l)), worst.errors});
  }
  std::ranges::reverse(tails);
  return tails;
}

}  // namespace overfit::proofs
