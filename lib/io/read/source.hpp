// The bytes of one input, as UTF-8 lines or as they are, and the complaints about it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <fstream>
#include <string>
#include <string_view>

#include "overfit/core/run_control.hpp"

namespace overfit::reading {

/// Throws InputError, with the system's reason, if the file cannot be opened.
[[nodiscard]] std::ifstream open_file(const std::string& path);

struct Line {
  std::string_view text;
  /// "\n", "\r\n" or "\r"; empty for a last line that has none.
  std::string_view end;
  long number = 0;
};

/// Removes a byte-order mark, decodes UTF-16, and refuses binary and endless input. A view that it
/// returns lasts until the next read.
class Source {
 public:
  static constexpr std::size_t max_line_bytes = std::size_t{1} << 28U;
  static constexpr std::uint64_t max_bytes = std::uint64_t{1} << 36U;
  static constexpr std::size_t max_name_bytes = std::size_t{1} << 30U;
  /// Above the 1,048,576 rows of bare separators that a spreadsheet can leave.
  static constexpr long max_idle_lines = 2'000'000;

  Source(std::istream& in, std::string_view name, RunControl run);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const RunControl& run() const { return run_; }
  [[nodiscard]] bool is_npy() const { return npy_; }

  /// The next `count` bytes, or fewer at the end.
  [[nodiscard]] std::string_view take(std::size_t count);

  /// False at the end.
  bool next(Line& line);
  /// Gives back the line that was just read.
  void unread();

  /// Goes back to the first line, for another look. Works until `stream` is called.
  void rewind();
  /// Lets go of the lines that have been read, from now on.
  void stream() { rewindable_ = false; }
  /// The bytes that `rewind` would go back over.
  [[nodiscard]] std::size_t held() const { return position_; }

  /// Counts a line that holds no row against the limit on those.
  void count_idle_line();
  /// A copy of a name or a label, counted against the limit on those.
  [[nodiscard]] std::string keep(std::string_view text);

  /// These throw InputError, with the input's name and the place before the message. Lines and
  /// columns are counted from 1.
  [[noreturn]] void fail(std::string_view message) const;
  [[noreturn]] void fail(long line, std::string_view message) const;
  [[noreturn]] void fail(long line, std::size_t column, std::string_view message) const;
  /// Throws LimitError.
  [[noreturn]] void fail_limit(std::uint64_t limit, std::string_view things) const;

 private:
  enum class Encoding { bytes, utf16_little, utf16_big };

  bool fill();
  std::size_t append_bytes(std::string& to);
  void decode_utf16();
  [[noreturn]] void fail_binary() const;

  std::streambuf* in_;
  std::string name_;
  RunControl run_;
  Encoding encoding_ = Encoding::bytes;
  bool npy_ = false;
  bool rewindable_ = true;
  bool ended_ = false;
  std::string signature_;
  std::string undecoded_;
  std::string buffer_;
  std::size_t position_ = 0;
  std::size_t line_start_ = 0;
  long lines_ = 0;
  long idle_lines_ = 0;
  std::size_t name_bytes_ = 0;
  std::uint64_t bytes_read_ = 0;
  std::streamoff bytes_expected_ = 0;
};

}  // namespace overfit::reading
