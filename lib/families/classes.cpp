#include "families/classes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <unordered_map>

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

}  // namespace overfit
