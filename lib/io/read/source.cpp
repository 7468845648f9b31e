#include "io/read/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "core/parallel.hpp"
#include "exact/quote.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::reading {
namespace {

using namespace std::string_view_literals;

constexpr std::array<std::pair<std::string_view, std::string_view>, 10> binary_formats{{
    {"PK\3\4", "a zip archive (.xlsx, .ods or .npz); save the table as CSV or .npy"},
    {"\xD0\xCF\x11\xE0", "an .xls workbook; save the table as CSV"},
    {"\x1F\x8B", "compressed with gzip; pipe it through zcat"},
    {"\xFD\x37zXZ", "compressed with xz; pipe it through xzcat"},
    {"PAR1", "a Parquet file; save the table as CSV"},
    {"MATLAB", "a .mat file; save the matrix with writematrix"},
    {"\x89HDF", "an HDF5 file; save the table as CSV or .npy"},
    {"\x80\4\x95", "a Python pickle; save the table as CSV or .npy"},
    {"\x80\5\x95", "a Python pickle; save the table as CSV or .npy"},
    {"\xFF\xFE\0\0"sv, "UTF-32; save it as UTF-8"},
}};

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const unsigned trailing = 1 + unsigned{code >= 0x800} + unsigned{code >= 0x10000};
  text += static_cast<char>(0xFF80U >> trailing | code >> 6 * trailing);
  for (unsigned left = trailing; left-- > 0;) {
    text += static_cast<char>(0x80U | (code >> 6 * left & 0x3FU));
  }
}

/// The bytes up to the end of a file; not positive for a pipe.
std::streamoff bytes_ahead(std::streambuf& in) {
  const std::streamoff here = in.pubseekoff(0, std::ios::cur, std::ios::in);
  if (here < 0) return 0;
  const std::streamoff end = in.pubseekoff(0, std::ios::end, std::ios::in);
  in.pubseekpos(here, std::ios::in);
  return end - here;
}

}  // namespace

std::ifstream open_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    const std::string reason = std::generic_category().message(errno);
    throw InputError(fmt::format("{}: cannot be opened: {}", printable(path), reason));
  }
  return file;
}

Source::Source(std::istream& in, std::string_view name, RunControl run)
    : in_(in.rdbuf()), name_(printable(name)), run_(std::move(run)) {
  if (!in) fail("cannot be read");
  if (run_.progress) bytes_expected_ = bytes_ahead(*in_);
  fill();
  signature_ = buffer_.substr(0, 8);
  npy_ = buffer_.starts_with("\x93NUMPY");
  if (buffer_.starts_with("\xEF\xBB\xBF")) buffer_.erase(0, 3);

  // Without a mark, UTF-16 shows in the zero halves of its first characters.
  const auto zero_halves = [&](std::size_t at) {
    return signature_.size() >= 4 && signature_[at] == 0 && signature_[at + 2] == 0 &&
           signature_[1 - at] != 0 && signature_[3 - at] != 0;
  };
  const bool marked = signature_.starts_with("\xFF\xFE") || signature_.starts_with("\xFE\xFF");
  if (!marked && !zero_halves(0) && !zero_halves(1)) return;
  const bool little = marked ? signature_[0] == '\xFF' : zero_halves(1);
  encoding_ = little ? Encoding::utf16_little : Encoding::utf16_big;
  undecoded_ = buffer_.substr(marked ? 2 : 0);
  buffer_.clear();
  decode_utf16();
}

std::size_t Source::append_bytes(std::string& to) {
  constexpr std::size_t chunk = std::size_t{1} << 16U;
  const std::size_t before = to.size();
  to.resize(before + chunk);
  try {
    to.resize(before + in_->sgetn(&to[before], chunk));
  } catch (const std::ios::failure& failure) {
    fail(fmt::format("cannot be read: {}", failure.code().message()));
  }
  const std::size_t count = to.size() - before;
  ended_ = count < chunk;
  bytes_read_ += count;
  if (bytes_read_ > max_bytes) fail_limit(max_bytes, "bytes");
  check_stop(run_);
  if (bytes_expected_ > 0) {
    const double done = static_cast<double>(bytes_read_) / static_cast<double>(bytes_expected_);
    report_progress(run_, "reading", std::min(done, 1.0));
  }
  return count;
}

void Source::decode_utf16() {
  const std::size_t high = encoding_ == Encoding::utf16_little ? 1 : 0;
  const auto unit = [&](std::size_t at) -> char32_t {
    return static_cast<unsigned char>(undecoded_[at + high]) << 8U |
           static_cast<unsigned char>(undecoded_[at + 1 - high]);
  };
  std::size_t at = 0;
  for (; at + 2 <= undecoded_.size(); at += 2) {
    char32_t code = unit(at);
    if (code >= 0xD800 && code < 0xE000) {
      if (at + 4 > undecoded_.size()) break;
      at += 2;
      if (code >= 0xDC00 || unit(at) < 0xDC00 || unit(at) >= 0xE000) fail("is not valid UTF-16");
      code = 0x10000 + ((code - 0xD800) << 10U) + (unit(at) - 0xDC00);
    }
    append_utf8(buffer_, code);
  }
  undecoded_.erase(0, at);
  if (ended_ && !undecoded_.empty()) fail("ends in the middle of a UTF-16 character");
}

bool Source::fill() {
  if (ended_) return false;
  if (!rewindable_) buffer_.erase(0, std::exchange(position_, 0));
  if (buffer_.size() >= max_line_bytes) {
    fail_limit(max_line_bytes, "bytes in one line, or in the first lines together");
  }
  if (encoding_ == Encoding::bytes) return append_bytes(buffer_) > 0;
  append_bytes(undecoded_);
  decode_utf16();
  return true;
}

std::string_view Source::take(std::size_t count) {
  while (buffer_.size() - position_ < count && fill()) {
  }
  const std::string_view bytes = std::string_view(buffer_).substr(position_, count);
  position_ += bytes.size();
  return bytes;
}

bool Source::next(Line& line) {
  // A window at a time, or the search for a line end that the file never uses would be quadratic.
  constexpr std::size_t window = 1024;
  std::size_t length = 0;
  for (bool found = false; !found;) {
    if (position_ + length == buffer_.size() && !fill()) break;
    const std::string_view ahead = std::string_view(buffer_).substr(position_ + length, window);
    std::string_view text = ahead.substr(0, ahead.find('\n'));
    text = text.substr(0, text.find('\r'));
    if (text.find('\0') != std::string_view::npos) fail_binary();
    length += text.size();
    found = text.size() < ahead.size();
  }
  if (position_ + length + 1 == buffer_.size() && buffer_.back() == '\r') fill();
  const std::string_view rest = std::string_view(buffer_).substr(position_);
  if (rest.empty()) return false;
  line.text = rest.substr(0, length);
  line.end = rest.substr(length, rest.substr(length).starts_with("\r\n") ? 2 : 1);
  line.number = ++lines_;
  line_start_ = position_;
  position_ += length + line.end.size();
  return true;
}

void Source::unread() {
  position_ = line_start_;
  --lines_;
}

void Source::rewind() {
  position_ = 0;
  lines_ = 0;
  idle_lines_ = 0;
}

void Source::count_idle_line() {
  if (++idle_lines_ > max_idle_lines) fail_limit(max_idle_lines, "lines that hold no row");
}

std::string Source::keep(std::string_view text) {
  name_bytes_ += text.size();
  if (name_bytes_ > max_name_bytes) fail_limit(max_name_bytes, "bytes of text to keep");
  return std::string(text);
}

void Source::fail_binary() const {
  for (const auto& [signature, advice] : binary_formats) {
    if (signature_.starts_with(signature)) fail(fmt::format("this is {}", advice));
  }
  fail(lines_ + 1, "a NUL byte: this is binary data, not a table");
}

void Source::fail(std::string_view message) const {
  throw InputError(fmt::format("{}: {}", name_, message));
}

void Source::fail(long line, std::string_view message) const {
  fail(fmt::format("line {}: {}", line, message));
}

void Source::fail(long line, std::size_t column, std::string_view message) const {
  fail(fmt::format("line {}, column {}: {}", line, column, message));
}

void Source::fail_limit(std::uint64_t limit, std::string_view things) const {
  throw LimitError(fmt::format("{}: past the limit of {} {}", name_, limit, things));
}

}  // namespace overfit::reading
