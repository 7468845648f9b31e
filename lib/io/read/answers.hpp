// The answers of systems to items, which come in any order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "io/read/error_grid.hpp"
#include "io/read/name_index.hpp"
#include "io/read/seen_classes.hpp"

namespace overfit::reading {

class Answers {
 public:
  static constexpr std::size_t max_pairs = 500'000'000;

  struct Record {
    long line;
    std::string_view item;
    std::string_view system;
    /// 0 or 1, or else a predicted class; and the true class, if the record has one.
    std::string_view value;
    std::string_view truth;
    std::size_t value_column;
    std::size_t truth_column;
  };

  Answers(Input& input, const MatrixReadOptions& options);

  /// Whether `columns` and `drop` let this system in.
  [[nodiscard]] bool takes(std::string_view system) {
    return choice_.empty() || choice_.keeps(system);
  }

  /// `from` is the input that holds the record. False if its value is not one that the options
  /// allow.
  [[nodiscard]] bool add(const Input& from, const Record& record);

  [[nodiscard]] ErrorGrid grid();

 private:
  /// No record, a missing value, or `first_value` plus a bit or the number of a class.
  using Code = std::uint32_t;
  static constexpr Code absent = 0;
  static constexpr Code missing = 1;
  static constexpr Code first_value = 2;

  [[nodiscard]] bool predicts() const { return options_.predictions || options_.labels; }
  void add_truth(const Input& from, const Record& record, std::size_t item);
  [[nodiscard]] std::vector<std::size_t> distinct_items();
  void take_labels(const std::vector<std::size_t>& items);
  void drop_unlabelled(std::vector<std::size_t>& items);
  [[nodiscard]] CellKind kind(std::size_t system, std::size_t item) const;

  Input& input_;
  const MatrixReadOptions& options_;
  Choice choice_;
  NameIndex items_;
  NameIndex systems_;
  SeenClasses classes_;
  std::vector<std::vector<Code>> codes_;  // By system, then by item.
  std::vector<Code> truths_;
  /// Two items that look like one, if that leaves answers lacking.
  std::vector<Note> twins_;
};

/// Adds a table's records: with `options.per_file`, those of `system`.
void read_records(Table& table, const MatrixReadOptions& options, Answers& answers,
                  std::string_view system = {});

/// The keys that JSON records must have.
[[nodiscard]] std::vector<std::string> record_keys(const MatrixReadOptions& options);

}  // namespace overfit::reading
