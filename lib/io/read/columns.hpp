// Columns by name or position, and the options `columns` and `drop`.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/table.hpp"

namespace overfit::reading {

/// The column that has this name, or else this name in other letter case, or else this position
/// from 1. Throws InputError if there is none, or more than one.
[[nodiscard]] std::size_t find_column(const Input& input, Names names, const std::string& wanted);

/// Such as "'a', 'b', ...".
[[nodiscard]] std::string listed_names(Names names);

/// The columns of a table, or the classifiers of one that has them in its rows.
struct Columns {
  std::vector<std::string> names;
  /// Those that are read, in order.
  std::vector<std::size_t> used;
  bool have_positions = true;
  /// Otherwise the names are counters, which move with the option `ids`.
  bool are_named = true;
  /// The entries of `drop` that left the others out.
  std::vector<std::string> dropped;

  [[nodiscard]] std::vector<std::string> used_names() const;
  /// The columns that are used and pass the test.
  [[nodiscard]] std::vector<std::size_t> where(const std::function<bool(std::size_t)>& test) const;
  [[nodiscard]] std::vector<std::size_t> named(
      const std::function<bool(std::string_view)>& test) const {
    return where([&](std::size_t column) { return test(names[column]); });
  }
  /// Those that are named as true classes are.
  [[nodiscard]] std::vector<std::size_t> truths() const {
    return named([&](std::string_view name) { return hints_classes(name, names); });
  }

  /// The value of an option that lists these columns: each by a name that can be typed without
  /// quotes, or else by its position.
  [[nodiscard]] std::string list(const std::vector<std::size_t>& columns) const;
  /// The note with the advice to drop these columns too, unless they are none or all.
  [[nodiscard]] Note dropping(
      const Note& note, const std::vector<std::size_t>& columns,
      std::string_view way_on = "`drop={list}` leaves out such columns") const;
};

/// All of them are used.
[[nodiscard]] Columns all_columns(std::vector<std::string> names, bool have_positions);

/// Names the nameless columns from `first` on, but for `label`, by a letter and a counter.
void number_columns(std::vector<std::string>& names, std::size_t first, char letter,
                    std::optional<std::size_t> label = {});

/// Those after the ids that are `listed`, or all if none is, but for the `dropped` ones.
[[nodiscard]] Columns chosen_columns(const Table& table, std::vector<std::string> names,
                                     Names listed, Names dropped);

/// `columns` and `drop`, where the classifiers are rows or systems.
class RowChoice {
 public:
  RowChoice(Names listed, Names dropped)
      : listed_(listed.begin(), listed.end()), dropped_(dropped.begin(), dropped.end()) {}

  [[nodiscard]] bool empty() const { return listed_.empty() && dropped_.empty(); }
  /// A classifier without a name of its own has a position.
  [[nodiscard]] bool keeps(std::string_view name, std::size_t position = 0);
  /// Throws InputError for an entry that `keeps` has not met.
  void check_met(const Input& input) const;

 private:
  std::set<std::string> listed_;
  std::set<std::string> dropped_;
  std::set<std::string> met_;
};

}  // namespace overfit::reading
