#include "io/report/layered_layout.hpp"

#include <algorithm>
#include <limits>

namespace overfit::report {
namespace {

class LayerOrder {
 public:
  LayerOrder(Layers layers, const std::vector<GraphEdge>& edges) : layers_(std::move(layers)) {
    std::size_t vertices = 0;
    for (const auto& layer : layers_) vertices += layer.size();
    place_.resize(vertices);
    above_.resize(vertices);
    below_.resize(vertices);
    for (const auto& layer : layers_) number(layer);
    for (const GraphEdge& edge : edges) {
      above_[edge.from].push_back(edge.to);
      below_[edge.to].push_back(edge.from);
    }
  }

  [[nodiscard]] const Layers& layers() const { return layers_; }

  [[nodiscard]] long crossings() const {
    long count = 0;
    for (const auto& layer : layers_) {
      for (std::size_t right = 0; right < layer.size(); ++right) {
        for (std::size_t left = 0; left < right; ++left) {
          count += crossings_towards(above_, layer[left], layer[right]);
        }
      }
    }
    return count;
  }

  void sweep(bool upwards) {
    for (std::size_t i = 0; i < layers_.size(); ++i) {
      sort_by_barycentre(layers_[upwards ? i : layers_.size() - 1 - i], upwards ? below_ : above_);
    }
  }

  void swap_neighbours() {
    for (bool swapped = true; swapped;) {
      swapped = false;
      for (auto& layer : layers_) {
        for (std::size_t i = 1; i < layer.size(); ++i) {
          if (crossings_of(layer[i], layer[i - 1]) >= crossings_of(layer[i - 1], layer[i]))
            continue;
          std::swap(place_[layer[i - 1]], place_[layer[i]]);
          std::swap(layer[i - 1], layer[i]);
          swapped = true;
        }
      }
    }
  }

 private:
  using Neighbours = std::vector<std::vector<std::size_t>>;

  void number(const std::vector<std::size_t>& layer) {
    for (std::size_t i = 0; i < layer.size(); ++i) place_[layer[i]] = i;
  }

  [[nodiscard]] long crossings_towards(const Neighbours& side, std::size_t left,
                                       std::size_t right) const {
    long count = 0;
    for (const std::size_t a : side[left]) {
      for (const std::size_t b : side[right]) count += place_[a] > place_[b] ? 1 : 0;
    }
    return count;
  }

  [[nodiscard]] long crossings_of(std::size_t left, std::size_t right) const {
    return crossings_towards(above_, left, right) + crossings_towards(below_, left, right);
  }

  /// A vertex with no neighbour on that side keeps its place.
  void sort_by_barycentre(std::vector<std::size_t>& layer, const Neighbours& side) {
    std::vector<std::pair<double, std::size_t>> movers;
    for (const std::size_t vertex : layer) {
      double sum = 0;
      for (const std::size_t other : side[vertex]) sum += static_cast<double>(place_[other]);
      if (side[vertex].empty()) continue;
      movers.emplace_back(sum / static_cast<double>(side[vertex].size()), vertex);
    }
    std::ranges::stable_sort(movers, {}, &std::pair<double, std::size_t>::first);
    auto next = movers.begin();
    for (std::size_t& vertex : layer) {
      if (!side[vertex].empty()) vertex = (next++)->second;
    }
    number(layer);
  }

  Layers layers_;
  std::vector<std::size_t> place_;
  Neighbours above_;
  Neighbours below_;
};

}  // namespace

Layers untangled(Layers layers, const std::vector<GraphEdge>& edges) {
  constexpr int sweeps = 24;
  LayerOrder order(layers, edges);
  long fewest = std::numeric_limits<long>::max();
  for (int sweep = 0; sweep <= sweeps && fewest > 0; ++sweep) {
    if (sweep > 0) order.sweep(sweep % 2 == 1);
    order.swap_neighbours();
    if (const long count = order.crossings(); count < fewest) {
      fewest = count;
      layers = order.layers();
    }
  }
  return layers;
}

}  // namespace overfit::report
