#pragma once

#include <stdexcept>

namespace overfit {

/// The base of everything that the library throws. `what()` is one line that names the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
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
