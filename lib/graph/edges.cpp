// Edges by Zobrist hashing: a column's hash is the XOR of a key for each of its errors, so the hash
// of a column less one error costs O(1). A hash only proposes an edge; the bits decide.
#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>

#include "graph/column_batches.hpp"
#include "graph/structure.hpp"

namespace overfit {
namespace {

Word zobrist_key(std::size_t object) { return mix_bits((object + 1) * 0x9E3779B97F4A7C15); }

Word zobrist_hash(BitSpan bits) {
  Word hash = 0;
  for_each_bit(bits, [&](std::size_t object) { hash ^= zobrist_key(object); });
  return hash;
}

/// The one object of `to` that `from` lacks, or -1. `to` has one error more than `from`.
long added_object(BitSpan from, BitSpan to) {
  if (!lies_within(from, to)) return -1;
  const std::size_t w = std::ranges::mismatch(from, to).in1 - from.begin();
  return static_cast<long>(w * word_bits) + std::countr_zero(from[w] ^ to[w]);
}

/// The columns with one number of errors, and a search for those just below a given column.
class LayerTable {
 public:
  LayerTable(const ErrorMatrix& matrix, std::span<const std::uint32_t> columns)
      : matrix_(&matrix), columns_(columns), errors_(matrix.errors(columns.front())) {}

  [[nodiscard]] long errors() const { return errors_; }

  void fill_slots() {
    // Against a thin layer, comparing words costs less than a look-up for each error.
    if (columns_.size() * words_for(matrix_->objects()) <= static_cast<std::size_t>(errors_))
      return;
    // Most look-ups fail, and an almost empty table ends them at the first slot.
    slots_.resize(std::bit_ceil(8 * columns_.size()));
    for (const std::uint32_t column : columns_) {
      const Word hash = zobrist_hash(matrix_->bits(column));
      std::size_t slot = hash & (slots_.size() - 1);
      while (slots_[slot].tag != 0) slot = (slot + 1) & (slots_.size() - 1);
      slots_[slot] = {tag_of(hash), column};
    }
  }

  /// Appends the edges into a column of the next layer, by ascending object.
  void add_edges_into(std::size_t to, std::vector<GraphEdge>& edges) const {
    const BitSpan bits = matrix_->bits(to);
    if (slots_.empty()) {
      const auto known = std::ssize(edges);
      for (const std::uint32_t from : columns_) {
        const long object = added_object(matrix_->bits(from), bits);
        if (object >= 0) edges.push_back({from, to, object});
      }
      std::ranges::sort(edges.begin() + known, edges.end(), {}, &GraphEdge::object);
      return;
    }
    const Word whole = zobrist_hash(bits);
    const std::size_t mask = slots_.size() - 1;
    for_each_bit(bits, [&](long object) {
      const Word hash = whole ^ zobrist_key(object);
      for (std::size_t slot = hash & mask; slots_[slot].tag != 0; slot = (slot + 1) & mask) {
        const auto [tag, from] = slots_[slot];
        if (tag == tag_of(hash) && added_object(matrix_->bits(from), bits) == object) {
          edges.push_back({from, to, object});
          return;
        }
      }
    });
  }

 private:
  struct Slot {
    std::uint32_t tag = 0;  ///< 0 if vacant.
    std::uint32_t column = 0;
  };

  static std::uint32_t tag_of(Word hash) { return static_cast<std::uint32_t>(hash >> 32U) | 1U; }

  const ErrorMatrix* matrix_;
  std::span<const std::uint32_t> columns_;
  long errors_;
  std::vector<Slot> slots_;
};

}  // namespace

std::vector<GraphEdge> find_edges(const ErrorMatrix& matrix, const RunControl& run) {
  const auto errors_of = [&](std::uint32_t column) { return matrix.errors(column); };
  std::vector<std::uint32_t> by_layer(matrix.classifiers());
  std::iota(by_layer.begin(), by_layer.end(), 0);
  std::ranges::sort(by_layer, {}, errors_of);

  // Only a layer with another just above it has edges to give.
  std::vector<LayerTable> layers;
  for (auto begin = by_layer.begin(); begin != by_layer.end();) {
    const auto end =
        std::ranges::upper_bound(begin, by_layer.end(), errors_of(*begin), {}, errors_of);
    if (end != by_layer.end() && errors_of(*end) == errors_of(*begin) + 1) {
      layers.emplace_back(matrix, std::span(begin, end));
    }
    begin = end;
  }
  for_each_chunk(run, "hashing the layers", layers.size(),
                 [&](std::size_t, std::uint64_t layer) { layers[layer].fill_slots(); });

  const ColumnBatches batches(matrix, matrix.classifiers());
  std::vector<std::vector<GraphEdge>> found(batches.size());
  batches.for_each(run, "finding edges", [&](std::size_t batch, std::size_t to) {
    const long wanted = matrix.errors(to) - 1;
    const auto below = std::ranges::lower_bound(layers, wanted, {}, &LayerTable::errors);
    if (below != layers.end() && below->errors() == wanted) below->add_edges_into(to, found[batch]);
  });

  std::size_t total = 0;
  for (const auto& part : found) total += part.size();
  std::vector<GraphEdge> edges;
  edges.reserve(total);
  for (auto& part : found) {
    edges.insert(edges.end(), part.begin(), part.end());
    part = std::vector<GraphEdge>();
  }
  return edges;
}

}  // namespace overfit
