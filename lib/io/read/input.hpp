// One file or frame that is being read: its doubts, its limits and the complaints about it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/hash_index.hpp"
#include "overfit/core/run_control.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::reading {

class Input {
 public:
  static constexpr std::size_t max_name_bytes = std::size_t{1} << 30U;
  /// Above the 1,048,576 rows of bare separators that a spreadsheet can leave.
  static constexpr long max_idle_lines = 2'000'000;

  Input(std::string_view name, RunControl run);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const RunControl& run() const { return run_; }

  /// What the number of a place counts.
  std::string_view unit = "row";
  /// For the note that says what was read.
  std::vector<std::string> phrases;

  /// A sign that the numbers would be wrong, with the option that settles it. Of the doubts and
  /// remarks that share a code, the first is kept.
  void doubt(const Note& note) { add_note(doubts_, note); }
  /// Something that the user should know, though the reading is right.
  void remark(const Note& note) { add_note(remarks_, note); }
  [[nodiscard]] bool has_note(std::string_view code) const;
  [[nodiscard]] bool has_doubts() const { return !doubts_.empty(); }
  /// Takes the doubts and remarks of another input that is part of this one.
  void adopt_notes(const Input& part);
  /// Throws InputError, which lists every doubt, unless there is none or `as_is` is set. Tells and
  /// returns the notes, of which the first is `sizes` with the phrases.
  std::vector<Note> conclude(const Note& sizes, bool as_is);

  /// Counts a line that holds no row against the limit on those.
  void count_idle_line();
  /// A copy of a name or a label, counted against the limit on those.
  [[nodiscard]] std::string keep(std::string_view text);
  /// Counts memory that is about to be held. Throws LimitError past what the process may use.
  void reckon(std::uint64_t bytes);

  /// These throw InputError, with the input's name and the place, counted from 1, before the cause.
  [[noreturn]] void fail(const Note& cause) const;
  [[noreturn]] void fail(long line, const Note& cause) const;
  [[noreturn]] void fail(long line, std::size_t column, const Note& cause) const;
  /// These throw LimitError.
  [[noreturn]] void fail_limit(const Note& cause) const;
  [[noreturn]] void fail_limit(std::uint64_t limit, std::string_view things) const;

 protected:
  long idle_lines = 0;
  /// Its bytes were taken for UTF-8 without a check.
  bool may_be_garbled = false;

 private:
  void add_note(std::vector<Note>& notes, const Note& note);

  std::string name_;
  RunControl run_;
  std::vector<Note> doubts_;
  std::vector<Note> remarks_;
  std::size_t name_bytes_ = 0;
  std::uint64_t held_bytes_ = 0;
};

/// Throws InputError if these two options are given together.
void refuse_clash(bool are_given, std::string_view one, std::string_view other);

/// The doubts as one refusal, whose last way on is `as_is`. It has the code of the first.
[[nodiscard]] Note refusal_for(const std::vector<Note>& doubts);

/// Numbers names in the order of their first appearance.
class NameIndex {
 public:
  static constexpr std::size_t max_names = 10'000'000;

  std::size_t add(Input& input, std::string_view name);

  [[nodiscard]] std::size_t size() const { return names_.size(); }
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] const std::string& operator[](std::size_t index) const { return names_[index]; }

 private:
  std::vector<std::string> names_;
  HashIndex index_;
};

}  // namespace overfit::reading
