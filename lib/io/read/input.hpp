// One file or frame that is being read: what is found in it, and the complaints about it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "overfit/core/run_control.hpp"
#include "overfit/io/read_layout.hpp"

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
  ReadFindings found;
  /// For the note that says what was read.
  std::vector<std::string> phrases;

  /// A note that has no subject gets the input's name.
  void doubt(const Note& note);
  [[nodiscard]] bool doubts(std::string_view code) const;
  /// Takes the doubts of another input that is part of this one, unless it has their like.
  void adopt_doubts(const Input& part);
  /// Tells what was read, which is `sizes` and the phrases, and then the doubts. Returns their
  /// text.
  [[nodiscard]] std::vector<std::string> conclude(const Note& sizes);

  /// Counts a line that holds no row against the limit on those.
  void count_idle_line();
  /// A copy of a name or a label, counted against the limit on those. Doubts another encoding.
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
  std::string name_;
  RunControl run_;
  std::size_t name_bytes_ = 0;
  std::uint64_t held_bytes_ = 0;
};

[[nodiscard]] Note past_limit(std::uint64_t limit, std::string_view things);

}  // namespace overfit::reading
