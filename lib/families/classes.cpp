#include "families/classes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "exact/quote.hpp"
#include "overfit/exact/error.hpp"

namespace overfit {

std::vector<Word> objects_of_class(const DataSet& data, const std::string& name) {
  std::vector<Word> members(words_for(data.objects()));
  for (long object = 0; object < data.objects(); ++object) {
    if (data.labels()[object] == name) set_bit(members, object);
  }
  if (count_bits(members) == 0) {
    throw InputError(fmt::format("no object is of class {}; the classes are {}", quote(name),
                                 quoted_classes(data)));
  }
  return members;
}

std::vector<std::size_t> class_indices(const DataSet& data) {
  std::unordered_map<std::string_view, std::size_t> places;
  std::vector<std::size_t> indices;
  indices.reserve(data.objects());
  for (const std::string& label : data.labels()) {
    indices.push_back(places.try_emplace(label, places.size()).first->second);
  }
  return indices;
}

std::string quoted_classes(const DataSet& data) {
  const std::vector<std::string> classes = data.classes();
  const std::size_t shown = std::min<std::size_t>(classes.size(), 6);
  std::string text;
  for (std::size_t index = 0; index < shown; ++index) {
    text += (index == 0 ? "" : ", ") + quote(classes[index]);
  }
  if (shown < classes.size()) text += fmt::format(" and {} more", classes.size() - shown);
  return text;
}

DataSet select_classes(const DataSet& data, const std::vector<std::string>& classes) {
  std::vector<long> objects;
  for (const std::string& name : classes) {
    if (std::ranges::count(classes, name) > 1) {
      throw InputError(fmt::format("the class {} is named twice", quote(name)));
    }
    for_each_bit(objects_of_class(data, name), [&](long object) { objects.push_back(object); });
  }
  std::ranges::sort(objects);
  return data.select_objects(objects);
}

DataSet one_against_rest(const DataSet& data, const std::string& positive) {
  std::vector<std::string> labels(data.objects(), "not " + positive);
  for_each_bit(objects_of_class(data, positive), [&](long object) { labels[object] = positive; });
  return {data.feature_names(), data.points(), std::move(labels), data.object_ids()};
}

DataSet subsample(const DataSet& data, long objects, const SubsampleOptions& options) {
  if (objects < 1 || objects > data.objects()) {
    throw InputError(
        fmt::format("a subsample of {} objects: must be from 1 to {}", objects, data.objects()));
  }
  std::vector<long> queue(data.objects());
  std::iota(queue.begin(), queue.end(), 0);
  if (options.seed) {
    // The keys are distinct, so every sorting algorithm gives the same order.
    std::ranges::sort(queue, {}, [seed = *options.seed](Word object) {
      return mix_bits(seed + (object + 1) * 0x9E3779B97F4A7C15);
    });
  }
  if (options.balanced) {
    const std::vector<std::size_t> classes = class_indices(data);
    std::vector<long> queued(data.objects());
    std::vector<long> turn(data.objects());
    for (const long object : queue) turn[object] = queued[classes[object]]++;
    std::ranges::sort(queue, {},
                      [&](long object) { return std::pair(turn[object], classes[object]); });
  }
  queue.resize(objects);
  std::ranges::sort(queue);
  return data.select_objects(queue);
}

}  // namespace overfit
