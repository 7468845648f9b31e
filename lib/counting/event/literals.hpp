// The columns of a part, numbered for its keys.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/bits.hpp"
#include "counting/event/parts.hpp"
#include "counting/sweep/recurrence.hpp"

namespace overfit::event {

/// A column of a `some` list is *wanted*, and has another number than the same column in a `none`
/// list. The wanted come first. Within each kind they are sorted by their errors, from the last
/// object of the order back, so those that agree on the objects still to come are always adjacent.
class Literals {
 public:
  /// Throws LimitError if an entry cannot hold a number and a budget.
  Literals(const ErrorMatrix& matrix, const Part& part, long depth);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t wanted() const { return wanted_; }
  /// An entry of a key is a budget above a number of so many bits.
  [[nodiscard]] unsigned index_bits() const { return index_bits_; }
  /// For each condition, its entries by their numbers.
  [[nodiscard]] const std::vector<std::vector<sweep::Entry>>& conditions() const {
    return conditions_;
  }

  /// For each number, a record of 1 + `lanes` values. The first is twice the least number of its
  /// kind with the same errors on the last `rest` objects, plus 1 if it errs on the object before
  /// them. The others are those errors, 32 to a value.
  [[nodiscard]] std::vector<std::uint32_t> records(std::size_t rest, std::size_t lanes) const;

 private:
  std::size_t words_;
  std::size_t size_ = 0;
  std::size_t wanted_ = 0;
  unsigned index_bits_ = 0;
  /// `words_` for each number. The last level's object is bit 0.
  std::vector<Word> errors_;
  std::vector<std::vector<sweep::Entry>> conditions_;
};

}  // namespace overfit::event
