#pragma once

#include <memory>
#include <stdexcept>

#include "overfit/exact/note.hpp"

namespace overfit {

/// The base of everything that the library throws. `what()` is one line that names the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  explicit Error(const Note& note);

  /// The cause as data. Where no setting would help, its code may be just "refused".
  [[nodiscard]] Note note() const;

 private:
  std::shared_ptr<const Note> note_;
};

/// A value, a file or a call outside the stated conditions.
class InputError : public Error {
 public:
  using Error::Error;
};

/// A sound job, number or file that is past a stated limit.
class LimitError : public Error {
 public:
  using Error::Error;
};

/// The caller asked for a stop through `RunControl::stop`.
class Interrupted : public Error {
 public:
  Interrupted() : Error("interrupted") {}
};

}  // namespace overfit
