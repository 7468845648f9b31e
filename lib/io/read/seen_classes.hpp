#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/name_index.hpp"

namespace overfit::reading {

/// The true and the predicted classes that were seen, and where. A prediction that is nobody's
/// class is an error, unless it shows that its column holds something else, or spells the classes
/// in another way.
class SeenClasses {
 public:
  explicit SeenClasses(Input& input) : input_(input) {}

  /// The class's number. `from` is the input that has this line and column; line 0 is no place.
  std::size_t add(std::string_view text, const Input& from, long line, std::size_t column,
                  bool is_truth);

  [[nodiscard]] bool is_truth(std::size_t index) const { return places_[index].is_truth; }
  [[nodiscard]] bool is_fraction(std::size_t index) const { return places_[index].is_fraction; }
  [[nodiscard]] std::size_t truths() const;

  /// A note that starts with the class, and InputError with it at the place where it was first
  /// seen.
  [[nodiscard]] Note note(std::size_t index, std::string code, std::string_view pattern,
                          std::string_view other = {}) const;
  [[noreturn]] void fail(std::size_t index, const Note& cause) const;

  void check_spellings() const;
  /// Refuses scores and another numbering, and doubts any other prediction that is nobody's class.
  void check_predictions() const;

 private:
  struct Place {
    std::size_t file;
    std::string_view unit;
    long line;
    std::size_t column;
    bool is_fraction;
    bool is_truth = false;
    bool is_predicted = false;
  };

  Input& input_;
  NameIndex names_;
  std::vector<std::string> files_;
  std::vector<Place> places_;
};

}  // namespace overfit::reading
