#include "families/column_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/parallel.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {

ColumnSet::ColumnSet(std::size_t words, std::size_t tags) : width_(tags), key_(words, ~Word{0}) {}

void ColumnSet::clear() {
  size_ = 0;
  cells_.clear();
  tags_.clear();
  by_hash_.clear();
}

std::pair<std::size_t, bool> ColumnSet::insert(BitSpan column) {
  Word mixed = 0;
  for (std::size_t w = 0; w < key_.size(); ++w) mixed = mix_bits(mixed + (column[w] & key_[w]) + 1);
  const auto known =
      by_hash_.find(mixed, [&](std::size_t index) { return agree(bits(index), column); });
  if (known) return {*known, false};
  const std::size_t index = append(column);
  by_hash_.add(mixed, index);
  return {index, true};
}

std::size_t ColumnSet::append(BitSpan column) {
  cells_.insert(cells_.end(), column.begin(), column.end());
  tags_.resize(tags_.size() + width_);
  return size_++;
}

bool ColumnSet::agree(BitSpan a, BitSpan b) const {
  Word difference = 0;
  for (std::size_t w = 0; w < key_.size(); ++w) difference |= (a[w] ^ b[w]) & key_[w];
  return difference == 0;
}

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
