#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>

#include "io/read/input.hpp"

namespace overfit::reading {

/// Numbers names in the order of their first appearance.
class NameIndex {
 public:
  static constexpr std::size_t max_names = 10'000'000;

  NameIndex() = default;
  NameIndex(const NameIndex&) = delete;
  NameIndex& operator=(const NameIndex&) = delete;

  std::size_t add(Input& input, std::string_view name) {
    if (const auto found = indices_.find(name); found != indices_.end()) return found->second;
    if (names_.size() == max_names) input.fail_limit(max_names, "different names");
    input.reckon(150);
    indices_.emplace(names_.emplace_back(input.keep(name)), indices_.size());
    return names_.size() - 1;
  }

  [[nodiscard]] std::size_t size() const { return names_.size(); }
  [[nodiscard]] const std::deque<std::string>& names() const { return names_; }

 private:
  std::deque<std::string> names_;  // A deque never moves what the keys point to.
  std::unordered_map<std::string_view, std::size_t> indices_;
};

}  // namespace overfit::reading
