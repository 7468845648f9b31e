#include "overfit/exact/error.hpp"

namespace overfit {

Error::Error(const Note& note)
    : std::runtime_error(note.text()), note_(std::make_shared<const Note>(note)) {}

Note Error::note() const {
  return note_ ? *note_ : Note("refused", "{cause}", {{"cause", what()}});
}

}  // namespace overfit
