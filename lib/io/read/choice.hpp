// Columns by name or position, and the options `columns` and `drop`.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/input.hpp"

namespace overfit::reading {

using Names = std::span<const std::string>;

/// The column that has this name, or else this name in other letter case, or else this position
/// from 1. Throws InputError if there is none, or more than one.
[[nodiscard]] std::size_t find_column(const Input& input, Names names, const std::string& wanted);

/// What finds this column again, and can be typed without quotes.
[[nodiscard]] std::string column_word(Names names, std::size_t column);

/// The value of `drop` that leaves out these columns as well as the `dropped` ones.
[[nodiscard]] std::string drop_list(Names dropped, Names names,
                                    std::span<const std::size_t> columns);

/// Such as "'a', 'b', ...".
[[nodiscard]] std::string listed_names(Names names);

class Choice {
 public:
  Choice() = default;
  Choice(Names columns, Names drop);

  [[nodiscard]] bool empty() const { return entries_.empty(); }

  /// Which of a file's columns are left out. If the classifiers are its rows, then an entry that is
  /// no column's name is left for `keeps`.
  [[nodiscard]] std::vector<bool> left_out(const Input& input, Names names,
                                           bool has_classifier_rows = false);

  /// For a classifier that is no column. One without a name of its own has a position.
  [[nodiscard]] bool keeps(std::string_view name, std::size_t position = 0);
  /// Throws InputError for an entry that neither of those has met.
  void check_met(const Input& input) const;

 private:
  struct Entry {
    bool wanted = false;
    bool dropped = false;
    bool is_column = false;
    bool met = false;
  };

  std::map<std::string, Entry, std::less<>> entries_;
  bool lists_rows_ = false;
};

}  // namespace overfit::reading
