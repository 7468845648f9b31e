#include "counting/sweep/order.hpp"

#include <algorithm>
#include <functional>
#include <tuple>

#include "core/parallel.hpp"

namespace overfit::sweep {
namespace {

/// A column's weight: two thirds for each error beyond the fewest, but never nothing. Whole numbers
/// make the order the same on every machine, and those of all columns add up in a word.
Word weight_of_column(long extra_errors) {
  Word weight = Word{1} << 40U;
  for (; extra_errors > 0 && weight > 4; --extra_errors) weight = 2 * weight / 3;
  return weight;
}

}  // namespace

std::vector<long> most_disputed_first(const Plan& plan, const RunControl& run) {
  const ErrorMatrix& matrix = plan.matrix();
  long fewest = matrix.objects();
  for (const Contender& c : plan.contenders()) fewest = std::min(fewest, matrix.errors(c.column));

  struct Row {
    Word erring_weight = 0;
    Word hash = 0;
  };
  std::vector<Row> rows(matrix.objects());
  Word total_weight = 0;
  for (const Contender& contender : plan.contenders()) {
    check_stop(run);
    const Word weight = weight_of_column(matrix.errors(contender.column) - fewest);
    const Word hash = mix_bits(contender.column + 1);
    total_weight += weight;
    for_each_bit(matrix.bits(contender.column), [&](std::size_t object) {
      rows[object].erring_weight += weight;
      rows[object].hash += hash;
    });
  }
  std::vector<long> order = plan.order();
  // An object on which nearly all err splits few states, and widens every table.
  std::ranges::sort(order, std::greater(), [&](long object) {
    const auto [erring_weight, hash] = rows[object];
    return std::tuple(std::min(erring_weight / 4, total_weight - erring_weight), hash, object);
  });
  return order;
}

}  // namespace overfit::sweep
