#include "io/read/error_grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/parallel.hpp"
#include "exact/quote.hpp"

namespace overfit::reading {
namespace {

/// Swaps the off-diagonal quarters of ever smaller squares.
void transpose_square(std::array<Word, word_bits>& square) {
  Word mask = 0xFFFF'FFFF;
  for (std::size_t half = word_bits / 2; half > 0; half /= 2, mask ^= mask << half) {
    for (std::size_t row = 0; row < word_bits; row = (row + half + 1) & ~half) {
      const Word differ = (square[row] >> half ^ square[row + half]) & mask;
      square[row] ^= differ << half;
      square[row + half] ^= differ;
    }
  }
}

void doubt_repeat(Input& input, const std::vector<std::string>& names, std::string_view things) {
  std::vector<const std::string*> slots(std::bit_ceil(2 * names.size()));
  for (const std::string& name : names) {
    if (name.empty()) continue;
    std::size_t slot = std::hash<std::string>{}(name) & (slots.size() - 1);
    while (slots[slot] != nullptr && *slots[slot] != name) slot = (slot + 1) & (slots.size() - 1);
    if (std::exchange(slots[slot], &name) != nullptr) {
      input.doubt({"repeated_name",
                   "several {things} are named {name}",
                   {{"things", things}, {"name", quote(name)}}});
      return;
    }
  }
}

/// Such as "2 equal columns merged: 'b' into 'a', 'd' into 'c'".
std::string merged_phrase(const ErrorMatrix& matrix,
                          const std::vector<std::pair<std::string, std::size_t>>& examples) {
  const std::size_t merged = matrix.column_map().size() - matrix.classifiers();
  std::string phrase = counted(merged, "equal column") + " merged";
  const char* gap = ": ";
  for (const auto& [name, into] : examples) {
    phrase += fmt::format("{}{} into {}", std::exchange(gap, ", "), quote(name),
                          quote(matrix.name(into)));
  }
  return merged > examples.size() ? phrase + ", ..." : phrase;
}

}  // namespace

ErrorGrid::ErrorGrid(Input& input, const MatrixReadOptions& options, std::size_t width,
                     bool rows_are_objects)
    : input_(input), options_(options), width_(width), rows_are_objects_(rows_are_objects) {
  if (width > ErrorMatrix::max_classifiers) {
    input.fail_limit(ErrorMatrix::max_classifiers, "columns");
  }
  input.reckon(width * 100);
  row_.resize(words_for(width));
}

std::vector<bool> ErrorGrid::choose(std::vector<std::string>& names) {
  const std::size_t first = names.size() - width_;
  for (std::size_t column = 0; rows_are_objects_ && column < width_; ++column) {
    if (names[first + column].empty()) names[first + column] = fmt::format("a{}", column + 1);
  }
  choice_ = Choice(options_.columns, options_.drop);
  std::vector<bool> out = choice_.left_out(input_, names, !rows_are_objects_);
  left_out_.assign(out.begin() + static_cast<long>(first), out.end());
  if (std::ranges::count(left_out_, false) == 0)
    input_.fail({"no_columns", "`columns` and `drop` leave no column"});
  std::fill_n(out.begin(), first, true);
  return out;
}

bool ErrorGrid::takes_row(std::optional<std::string_view> name) {
  if (rows_are_objects_ || choice_.empty()) {
    if (name) row_names.push_back(input_.keep(*name));
    return true;
  }
  if (++rows_offered_ > ErrorMatrix::max_objects)
    input_.fail_limit(ErrorMatrix::max_objects, "rows");
  const std::string own = name ? std::string(*name) : fmt::format("a{}", rows_offered_);
  const bool takes = choice_.keeps(own, name ? 0 : rows_offered_);
  if (takes) row_names.push_back(input_.keep(own));
  if (!takes) std::ranges::fill(row_, 0);
  return takes;
}

bool ErrorGrid::set_missing(std::size_t column, CellKind kind) {
  if (leaves_out(column)) return true;
  if (options_.missing == Missing::refuse) return false;
  if (kind != CellKind::missing && kind != CellKind::fraction) return false;
  ++missing_cells_;
  if (options_.missing == Missing::drop) {
    const std::size_t object = rows_are_objects_ ? rows_ : column;
    if (object >= dropped_.size()) dropped_.resize(object + 1);
    dropped_[object] = true;
  } else if (!options_.correct) {
    set_bit(row_, column);
  }
  return true;
}

void ErrorGrid::end_row() {
  if (rows_ == ErrorMatrix::max_objects) input_.fail_limit(ErrorMatrix::max_objects, "rows");
  if ((rows_ + 1) * width_ > ErrorMatrix::max_cells) {
    input_.fail_limit(ErrorMatrix::max_cells, "cells");
  }
  if (options_.correct) {
    for (Word& word : row_) word = ~word;
    row_.back() &= low_bits(width_ - (row_.size() - 1) * word_bits);
  }
  input_.reckon(3 * row_.size() * sizeof(Word) + (rows_are_objects_ ? 8 : 100));
  if (rows_++ % word_bits == 0) blocks_.emplace_back().reserve(word_bits * row_.size());
  blocks_.back().insert(blocks_.back().end(), row_.begin(), row_.end());
  std::ranges::fill(row_, 0);
}

BitSpan ErrorGrid::stored_row(std::size_t index) const {
  return BitSpan(blocks_[index / word_bits]).subspan(index % word_bits * row_.size(), row_.size());
}

/// Calls visit(bits) for each column, over the given rows.
template <typename Visit>
void ErrorGrid::for_each_transposed(const std::vector<std::size_t>& objects, Visit visit) const {
  const std::size_t words = words_for(objects.size());
  std::vector<Word> band(std::min(word_bits, width_) * words);
  for (std::size_t first = 0; first < width_; first += word_bits) {
    check_stop(input_.run());
    const std::size_t columns = std::min(word_bits, width_ - first);
    for (std::size_t word = 0; word < words; ++word) {
      std::array<Word, word_bits> square{};
      for (std::size_t bit = 0; bit < word_bits && word * word_bits + bit < objects.size(); ++bit) {
        square[bit] = stored_row(objects[word * word_bits + bit])[first / word_bits];
      }
      transpose_square(square);
      for (std::size_t column = 0; column < columns; ++column) {
        band[column * words + word] = square[column];
      }
    }
    for (std::size_t column = 0; column < columns; ++column) {
      visit(BitSpan(band).subspan(column * words, words));
    }
  }
}

/// Calls visit(bits) for each row, over the given columns.
template <typename Visit>
void ErrorGrid::for_each_row(const std::vector<std::size_t>& objects, Visit visit) const {
  std::vector<Word> kept(words_for(objects.size()));
  for (std::size_t index = 0; index < rows_; ++index) {
    check_stop(input_.run());
    if (objects.size() == width_) {
      visit(stored_row(index));
      continue;
    }
    std::ranges::fill(kept, 0);
    for (std::size_t object = 0; object < objects.size(); ++object) {
      if (test_bit(stored_row(index), objects[object])) set_bit(kept, object);
    }
    visit(kept);
  }
}

/// Also removes the ids of the others, and says what became of the missing cells.
std::vector<std::size_t> ErrorGrid::kept_objects() {
  auto& ids = rows_are_objects_ ? row_names : column_names;
  dropped_.resize(rows_are_objects_ ? rows_ : width_);
  std::vector<std::size_t> kept;
  for (std::size_t object = 0; object < dropped_.size(); ++object) {
    if (dropped_[object] || (!rows_are_objects_ && leaves_out(object))) continue;
    if (!ids.empty()) ids[kept.size()].swap(ids[object]);
    kept.push_back(object);
  }
  if (kept.empty())
    input_.fail({"all_dropped", "every object has a missing cell, so none is left"});
  if (!ids.empty()) ids.resize(kept.size());
  const std::string cells = counted(missing_cells_, "missing or fractional cell");
  const auto dropped = std::ranges::count(dropped_, true);
  input_.found.dropped_objects += dropped;
  if (dropped > 0) {
    input_.phrases.push_back(counted(dropped, "object") + " dropped for " + cells);
  } else if (missing_cells_ > 0) {
    input_.phrases.push_back(cells + " counted as wrong");
  }
  return kept;
}

void ErrorGrid::end_reading() {
  choice_.check_met(input_);
  if (rows_ == 0)
    input_.fail(
        {"no_rows", rows_offered_ > 0 ? "`drop` leaves no row" : "has a header and no rows"});
  const auto left_out = static_cast<std::size_t>(std::ranges::count(left_out_, true));
  if (left_out > 0) input_.phrases.push_back(counted(left_out, "column") + " left out");
  if (rows_offered_ > rows_)
    input_.phrases.push_back(counted(rows_offered_ - rows_, "row") + " left out");
  for (std::size_t column = 0; column < column_names.size(); ++column) {
    if (leaves_out(column)) column_names[column].clear();
  }
  if (options_.transpose) input_.phrases.emplace_back("transposed");
  if (options_.correct) input_.phrases.emplace_back("1 means right");
}

MatrixFile ErrorGrid::finish() && {
  end_reading();
  const std::vector<std::size_t> objects = kept_objects();
  auto& ids = rows_are_objects_ ? row_names : column_names;
  auto& names = rows_are_objects_ ? column_names : row_names;
  doubt_repeat(input_, ids, "objects");
  doubt_repeat(input_, names, "classifiers");

  ErrorMatrix::Builder builder(std::ssize(objects));
  builder.set_object_ids(std::move(ids));
  std::vector<std::pair<std::string, std::size_t>> merged;
  std::size_t given = 0;
  std::size_t errors = 0;
  const auto add = [&](BitSpan bits) {
    if (rows_are_objects_ && leaves_out(given)) return static_cast<void>(++given);
    errors += count_bits(bits);
    const std::string name = names.empty() ? "" : std::move(names[given]);
    ++given;
    const std::size_t before = builder.classifiers();
    const std::size_t index = builder.add(bits, name);
    if (index < before && merged.size() < 3) {
      merged.emplace_back(name.empty() ? fmt::format("a{}", given) : name, index);
    }
  };
  if (rows_are_objects_) {
    for_each_transposed(objects, add);
  } else {
    for_each_row(objects, add);
  }

  const ErrorMatrix matrix = std::move(builder).build();
  if (!merged.empty()) input_.phrases.push_back(merged_phrase(matrix, merged));
  const std::size_t ones = errors - (options_.missing == Missing::error ? missing_cells_ : 0);
  const bool is_settled =
      options_.correct || options_.predictions || options_.labels || input_.doubts("reversed");
  if (!is_settled && 2 * ones > matrix.column_map().size() * objects.size()) {
    input_.doubt(Note("mostly_ones", "most cells are 1, which was read as an error")
                     .advise("if 1 means right, give `correct`"));
  }
  return {matrix,
          input_.conclude({"matrix_read",
                           counted(objects.size(), "object") + ", " +
                               counted(matrix.classifiers(), "classifier"),
                           {{"objects", objects.size()}, {"classifiers", matrix.classifiers()}}}),
          input_.found};
}

Note bit_complaint(std::string_view text) {
  const CellKind kind = kind_of(text);
  Note note = kind == CellKind::missing ? cell_note("missing_cell", text, "is a missing value")
                                        : cell_note("not_a_bit", text, "is not 0 or 1");
  if (kind != CellKind::missing && kind != CellKind::fraction) return note;
  return note.advise("`missing=drop` leaves its object out, `missing=error` counts it");
}

}  // namespace overfit::reading
