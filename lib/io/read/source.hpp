// The bytes of one input, as UTF-8 lines or as they are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <fstream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/read/input.hpp"

namespace overfit::reading {

/// Throws InputError, with the system's reason, if the file cannot be opened.
[[nodiscard]] std::ifstream open_file(const std::string& path);

/// A file, or standard input for "-".
class NamedInput {
 public:
  explicit NamedInput(const std::string& path);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::istream& stream();

 private:
  std::string name_;
  std::ifstream file_;
};

struct Line {
  std::string_view text;
  /// "\n", "\r\n" or "\r"; empty for a last line that has none.
  std::string_view end;
  long number = 0;
};

/// Unpacks gzip, decodes the text, and refuses binary and endless input. The limits are on what is
/// unpacked. A view that it returns lasts until the next read.
class Source : public Input {
 public:
  static constexpr std::size_t max_line_bytes = std::size_t{1} << 28U;
  static constexpr std::uint64_t max_bytes = std::uint64_t{1} << 36U;

  Source(std::istream& in, std::string_view name, RunControl run,
         const std::optional<std::string>& encoding);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  ~Source();

  /// The first bytes, until anything is read.
  [[nodiscard]] std::string_view start() const { return buffer_; }
  [[nodiscard]] bool is_npy() const { return signature_.starts_with("\x93NUMPY"); }

  /// The next `count` bytes, or fewer at the end.
  [[nodiscard]] std::string_view take(std::size_t count);
  /// All that is left.
  [[nodiscard]] std::string rest();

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

 private:
  class Decoder;
  class Gunzip;

  bool fill();
  void append_stored(std::string& to);
  std::size_t append_bytes(std::string& to);
  void decode(std::string_view bytes);
  [[noreturn]] void fail_binary() const;

  std::streambuf* in_;
  std::string encoding_;
  std::unique_ptr<Decoder> decoder_;
  std::unique_ptr<Gunzip> gunzip_;
  bool rewindable_ = true;
  bool ended_ = false;
  std::string signature_;
  std::string buffer_;
  std::size_t position_ = 0;
  std::size_t line_start_ = 0;
  long lines_ = 0;
  std::uint64_t bytes_read_ = 0;
  std::uint64_t bytes_unpacked_ = 0;
  std::streamoff bytes_expected_ = 0;
};

}  // namespace overfit::reading
