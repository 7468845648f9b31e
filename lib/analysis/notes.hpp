#pragma once

#include <vector>

#include "core/parallel.hpp"

namespace overfit {

/// Tells the run now, and keeps the note for the result.
inline void add_note(std::vector<Note>& notes, const RunControl& run, const Note& note) {
  tell(run, note);
  notes.push_back(note);
}

}  // namespace overfit
