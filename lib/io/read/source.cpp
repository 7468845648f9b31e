#include "io/read/source.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "core/parallel.hpp"
#include "exact/quote.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::reading {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 11> binary_formats{{
    {"PK\3\4", "a zip archive (.xlsx, .ods or .npz); save the table as CSV or .npy"},
    {"\xD0\xCF\x11\xE0", "an .xls workbook; save the table as CSV"},
    {"\x1F\x8B", "compressed with gzip twice; pipe it through zcat"},
    {"BZh9", "compressed with bzip2; pipe it through bzcat"},
    {"\x28\xB5\x2F\xFD", "compressed with zstd; pipe it through zstdcat"},
    {"\xFD\x37zXZ", "compressed with xz; pipe it through xzcat"},
    {"PAR1", "a Parquet file; save the table as CSV"},
    {"MATLAB", "a .mat file; save the matrix with writematrix"},
    {"\x89HDF", "an HDF5 file; save the table as CSV or .npy"},
    {"\x80\4\x95", "a Python pickle; save the table as CSV or .npy"},
    {"\x80\5\x95", "a Python pickle; save the table as CSV or .npy"},
}};

constexpr std::size_t chunk_bytes = std::size_t{1} << 16U;

std::string_view binary_format(std::string_view start) {
  const auto* found = std::ranges::find_if(
      binary_formats, [&](const auto& format) { return start.starts_with(format.first); });
  return found == binary_formats.end() ? "" : found->second;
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
  // libc++ would read a folder as an empty file.
  if (std::error_code absent; std::filesystem::is_directory(path, absent)) {
    throw InputError(Note("cannot_read", "cannot be read: it is a folder").about(printable(path)));
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    const std::string reason = std::generic_category().message(errno);
    throw InputError(Note("cannot_open", "cannot be opened: {reason}", {{"reason", reason}})
                         .about(printable(path)));
  }
  return file;
}

Source::Source(std::istream& in, std::string_view name, RunControl run,
               const std::optional<std::string>& encoding)
    : Input(name, std::move(run)), in_(in.rdbuf()) {
  unit = "line";
  if (!in) fail({"cannot_read", "cannot be read"});
  if (this->run().progress) bytes_expected_ = bytes_ahead(*in_);
  fill();
  if (buffer_.starts_with("\x1F\x8B")) {
    gunzip_.emplace(*this, std::exchange(buffer_, {}),
                    [this](std::string& to) { append_stored(to); });
    ended_ = false;
    fill();
  }
  signature_ = buffer_.substr(0, 8);
  npy_ = buffer_.starts_with("\x93NUMPY");
  if (npy_ || !binary_format(signature_).empty()) return;
  encoding_ = take_unicode_mark(buffer_);
  if (encoding_.empty() && !encoding) encoding_ = unmarked_utf16(buffer_);
  may_be_garbled = encoding_.empty() && !encoding;
  if (may_be_garbled || encoding_ == "UTF-8") return;
  if (encoding_.empty()) encoding_ = *encoding;
  decoder_.emplace(encoding_);
  decode(std::exchange(buffer_, {}));
}

void Source::append_stored(std::string& to) {
  const std::size_t before = to.size();
  to.resize(before + chunk_bytes);
  try {
    to.resize(before + in_->sgetn(&to[before], chunk_bytes));
  } catch (const std::ios::failure& failure) {
    fail({"cannot_read", "cannot be read: {reason}", {{"reason", failure.code().message()}}});
  }
  bytes_read_ += to.size() - before;
  if (bytes_read_ > max_bytes) fail_limit(max_bytes, "bytes");
  check_stop(run());
  if (bytes_expected_ > 0) {
    const double done = static_cast<double>(bytes_read_) / static_cast<double>(bytes_expected_);
    report_progress(run(), "reading", std::min(done, 1.0));
  }
}

std::size_t Source::append_bytes(std::string& to) {
  const std::size_t before = to.size();
  gunzip_ ? gunzip_->append(to, chunk_bytes) : append_stored(to);
  const std::size_t count = to.size() - before;
  ended_ = count < chunk_bytes;
  bytes_unpacked_ += count;
  if (bytes_unpacked_ > max_bytes) fail_limit(max_bytes, "bytes");
  check_stop(run());
  return count;
}

void Source::decode(std::string_view bytes) {
  if (decoder_->append(bytes, ended_, buffer_)) return;
  fail({"bad_encoding", "is not valid {encoding}", {{"encoding", printable(encoding_)}}});
}

bool Source::fill() {
  if (ended_) return false;
  if (!rewindable_) buffer_.erase(0, std::exchange(position_, 0));
  if (buffer_.size() >= max_line_bytes) {
    fail_limit(max_line_bytes, "bytes in one line, or in the first lines together");
  }
  if (!decoder_) return append_bytes(buffer_) > 0;
  std::string bytes;
  append_bytes(bytes);
  decode(bytes);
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
  for (bool whole = false; !whole;) {
    if (position_ + length == buffer_.size() && !fill()) break;
    const std::string_view ahead = std::string_view(buffer_).substr(position_ + length, window);
    std::string_view text = ahead.substr(0, ahead.find('\n'));
    text = text.substr(0, text.find('\r'));
    if (text.find('\0') != std::string_view::npos) fail_binary();
    length += text.size();
    whole = text.size() < ahead.size();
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
  idle_lines = 0;
}

void Source::fail_binary() const {
  const std::string_view format = binary_format(signature_);
  if (!format.empty()) fail({"binary_format", "this is {format}", {{"format", format}}});
  fail(lines_ + 1, {"binary_data", "a NUL byte: this is binary data, not a table"});
}

}  // namespace overfit::reading
