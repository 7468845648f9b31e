#pragma once

#include <any>
#include <functional>
#include <iosfwd>
#include <memory>
#include <vector>

#include "overfit/exact/note.hpp"
#include "overfit/io/write.hpp"

namespace overfit::jobs {

/// What the answers of all jobs have.
struct Output {
  enum class Status {
    done,
    unexpected,  ///< A claim came out other than expected.
    unsaved,     ///< The result is whole, but could not be saved. A note says why.
  };

  /// Writes what the command prints. Throws InputError for a form that the result does not have.
  std::function<void(std::ostream&, Format)> write;
  /// Each was also told to `RunControl::note` as it arose.
  std::vector<Note> notes;
  /// Those of them that say how the source was taken.
  std::vector<Note> input_notes;
  Status status = Status::done;
  /// A `std::shared_ptr<const Value>`.
  std::any value;
};

/// Points to its value, which copies share.
template <typename Value>
struct Answer : Output {
  [[nodiscard]] const Value* operator->() const {
    return std::any_cast<const std::shared_ptr<const Value>&>(value).get();
  }
  [[nodiscard]] const Value& operator*() const { return *operator->(); }
};

}  // namespace overfit::jobs
