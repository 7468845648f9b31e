#include "families/standard_order.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/parallel.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {
namespace {

/// Of two sets of one size, the first is the one that holds the least object on which they differ.
bool comes_first(BitSpan a, BitSpan b) {
  for (std::size_t w = 0; w < a.size(); ++w) {
    const Word difference = a[w] ^ b[w];
    if (difference != 0) return (a[w] & difference & -difference) != 0;
  }
  return false;
}

}  // namespace

OrderedColumns in_standard_order(const ColumnSet& columns, long max_errors, const DataSet& data,
                                 const RunControl& run) {
  std::vector<std::vector<std::uint32_t>> layers(max_errors + 1);
  std::size_t kept = 0;
  for (std::uint32_t index = 0; index < columns.size(); ++index) {
    const long errors = count_bits(columns.bits(index));
    if (errors > max_errors) continue;
    layers[errors].push_back(index);
    ++kept;
  }
  if (kept == 0) {
    throw InputError(
        fmt::format("no classifier of the family makes at most {} errors", max_errors));
  }

  ErrorMatrix::Builder builder(data.objects());
  builder.set_object_ids(data.object_ids());
  std::vector<std::uint32_t> sources;
  sources.reserve(kept);
  for (auto& layer : layers) {
    if (layer.empty()) continue;
    report_progress(run, "ordering columns",
                    static_cast<double>(sources.size()) / static_cast<double>(kept));
    std::ranges::sort(layer, [&](std::uint32_t a, std::uint32_t b) {
      return comes_first(columns.bits(a), columns.bits(b));
    });
    for (const std::uint32_t index : layer) builder.add(columns.bits(index));
    sources.insert(sources.end(), layer.begin(), layer.end());
  }
  return {std::move(builder).build(), std::move(sources)};
}

}  // namespace overfit
