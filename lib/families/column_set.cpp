#include "families/column_set.hpp"

namespace overfit {

ColumnSet::ColumnSet(std::size_t words, std::size_t tags) : width_(tags), key_(words, ~Word{0}) {
  clear();
}

void ColumnSet::clear() {
  size_ = 0;
  cells_.clear();
  tags_.clear();
  slots_.assign(16, {});
}

std::pair<std::size_t, bool> ColumnSet::insert(BitSpan column) {
  Word mixed = 0;
  for (std::size_t w = 0; w < key_.size(); ++w) mixed = mix_bits(mixed + (column[w] & key_[w]) + 1);
  const auto hash = static_cast<std::uint32_t>(mixed);
  const std::size_t mask = slots_.size() - 1;
  std::size_t place = hash & mask;
  for (; slots_[place].number != 0; place = (place + 1) & mask) {
    const Slot slot = slots_[place];
    if (slot.hash == hash && agree(bits(slot.number - 1), column)) return {slot.number - 1, false};
  }
  const std::size_t index = append(column);
  slots_[place] = {hash, static_cast<std::uint32_t>(index + 1)};
  if (2 * size_ > slots_.size()) double_slots();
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

void ColumnSet::double_slots() {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
  const std::size_t mask = slots_.size() - 1;
  for (const Slot slot : old) {
    if (slot.number == 0) continue;
    std::size_t place = slot.hash & mask;
    while (slots_[place].number != 0) place = (place + 1) & mask;
    slots_[place] = slot;
  }
}

}  // namespace overfit
