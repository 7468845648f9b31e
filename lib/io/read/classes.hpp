// The true and the predicted classes of a file, and the signs that a column predicts no classes.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/columns.hpp"

namespace overfit::reading {

/// A prediction that is nobody's class is an error, unless it shows that its column holds something
/// else, or spells the classes in another way.
class Classes {
 public:
  explicit Classes(Input& input) : input_(input) {}

  /// Each returns the number of the class.
  std::size_t add_truth(std::string_view text);
  std::size_t add_prediction(std::string_view text, std::size_t classifier);

  /// Throws InputError for columns of scores, or of anything else but classes, and doubts classes
  /// that are spelled in two ways.
  void check(const Columns& classifiers) const;

 private:
  std::size_t add(std::string_view text);
  void doubt_spellings() const;

  Input& input_;
  NameIndex names_;
  std::vector<bool> is_true_;
  /// How often each classifier has predicted each class.
  std::vector<std::map<std::size_t, std::size_t>> tallies_;
};

}  // namespace overfit::reading
