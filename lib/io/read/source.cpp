#include "io/read/source.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <iostream>
#include <new>
#include <system_error>
#include <utility>

#include "core/parallel.hpp"
#include "exact/quote.hpp"
#include "io/read/cell.hpp"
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

constexpr std::string_view gzip_mark = "\x1F\x8B";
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

/// The form of Unicode that a byte-order mark shows, or "". Takes the mark off.
std::string take_unicode_mark(std::string& start) {
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t mark = 0;
  const char* marked = ucnv_detectUnicodeSignature(start.data(), std::ssize(start), &mark, &status);
  start.erase(0, mark);
  return marked != nullptr ? marked : "";
}

/// "UTF-16LE" or "UTF-16BE" if a text without a mark looks so, or "".
std::string unmarked_utf16(const std::string& start) {
  if (std::ranges::count(start, '\0') < 2) return "";

  // ICU judges by the first few characters, and knows UTF-16 by the Latin ones.
  const std::size_t latin = start.find('\0') / 2 * 2;
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), &start[latin], std::ssize(start) - latin, &status);
  std::int32_t count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
  for (std::int32_t i = 0; i < count && ucsdet_getConfidence(matches[i], &status) > 10; ++i) {
    std::string name = ucsdet_getName(matches[i], &status);
    if (name.starts_with("UTF-16")) return name;
  }
  return "";
}

}  // namespace

/// Text in another encoding as UTF-8, by ICU.
class Source::Decoder {
 public:
  explicit Decoder(const std::string& encoding) {
    UErrorCode status = U_ZERO_ERROR;
    from_.adoptInstead(ucnv_open(encoding.c_str(), &status));
    to_.adoptInstead(ucnv_open("UTF-8", &status));
    ucnv_setToUCallBack(from_.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                        &status);
    if (status > U_ZERO_ERROR || encoding.empty()) {
      throw InputError(Note("unknown_encoding", "the encoding {name} is not known",
                            {{"name", quote(encoding)}}));
    }
  }

  /// A character may span two calls. False for bytes that are not of the encoding.
  bool append(std::string_view bytes, bool is_last, std::string& text) {
    const char* next = bytes.data();
    UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
    for (std::array<char, 4096> piece{}; status == U_BUFFER_OVERFLOW_ERROR;) {
      status = U_ZERO_ERROR;
      char* end = piece.data();
      ucnv_convertEx(to_.getAlias(), from_.getAlias(), &end, piece.data() + piece.size(), &next,
                     bytes.data() + bytes.size(), pivot_.data(), &pivot_start_, &pivot_end_,
                     pivot_.data() + pivot_.size(), 0, static_cast<UBool>(is_last), &status);
      text.append(piece.data(), end);
    }
    return status <= U_ZERO_ERROR;
  }

 private:
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_start_ = pivot_.data();
  UChar* pivot_end_ = pivot_.data();
};

/// The bytes inside a gzip file of one member or several, by zlib.
class Source::Gunzip {
 public:
  Gunzip(Source& source, std::string start) : source_(source), packed_(std::move(start)) {
    constexpr int gzip_wrapper = 16;
    if (inflateInit2(&stream_, gzip_wrapper + MAX_WBITS) != Z_OK) throw std::bad_alloc();
    take_packed();
  }
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;
  ~Gunzip() { inflateEnd(&stream_); }

  /// Appends `count` bytes, or fewer at the end.
  void append(std::string& to, std::size_t count) {
    to.resize(to.size() + count);
    stream_.next_out = reinterpret_cast<Bytef*>(&to[to.size() - count]);
    stream_.avail_out = count;
    while (stream_.avail_out > 0) {
      if (stream_.avail_in == 0) {
        packed_.clear();
        source_.append_stored(packed_);
        take_packed();
      }
      if (!in_member_ && stream_.avail_in == 0) break;
      if (in_member_ || *stream_.next_in != 0) {
        inflate_more();
      } else {  // Tapes and some copiers pad with zeros.
        ++stream_.next_in;
        --stream_.avail_in;
      }
    }
    to.resize(to.size() - stream_.avail_out);
  }

 private:
  void take_packed() {
    stream_.next_in = reinterpret_cast<Bytef*>(packed_.data());
    stream_.avail_in = packed_.size();
  }

  void inflate_more() {
    if (!in_member_ && *stream_.next_in != static_cast<Bytef>(gzip_mark[0]))
      source_.fail({"bad_gzip", "other bytes follow the end of the gzip data"});
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status == Z_BUF_ERROR) source_.fail({"bad_gzip", "the gzip file is cut off"});
    if (status != Z_OK && status != Z_STREAM_END) {
      source_.fail({"bad_gzip",
                    "the gzip file is damaged: {reason}",
                    {{"reason", stream_.msg != nullptr ? stream_.msg : zError(status)}}});
    }
    in_member_ = status == Z_OK;
    if (!in_member_) inflateReset(&stream_);
  }

  Source& source_;
  std::string packed_;
  z_stream stream_{};
  bool in_member_ = true;
};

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

NamedInput::NamedInput(const std::string& path)
    : name_(path == "-" ? "standard input" : path),
      file_(path == "-" ? std::ifstream() : open_file(path)) {}

std::istream& NamedInput::stream() { return file_.is_open() ? file_ : std::cin; }

Source::Source(std::istream& in, std::string_view name, RunControl run,
               const std::optional<std::string>& encoding)
    : Input(name, std::move(run)), in_(in.rdbuf()) {
  unit = "line";
  if (!in) fail({"cannot_read", "cannot be read"});
  if (this->run().progress) bytes_expected_ = bytes_ahead(*in_);
  fill();
  if (buffer_.starts_with(gzip_mark)) {
    gunzip_ = std::make_unique<Gunzip>(*this, std::exchange(buffer_, {}));
    ended_ = false;
    fill();
  }
  signature_ = buffer_.substr(0, 8);
  if (is_npy() || !binary_format(signature_).empty()) return;
  encoding_ = take_unicode_mark(buffer_);
  if (encoding_.empty() && !encoding) encoding_ = unmarked_utf16(buffer_);
  may_be_garbled = encoding_.empty() && !encoding;
  if (may_be_garbled || encoding_ == "UTF-8") return;
  // Python's "utf-8-sig" is UTF-8 with or without a mark.
  if (encoding_.empty()) encoding_ = encoding->substr(0, lowered(*encoding).rfind("sig"));
  decoder_ = std::make_unique<Decoder>(encoding_);
  decode(std::exchange(buffer_, {}));
}

Source::~Source() = default;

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

std::string Source::rest() {
  stream();
  std::string text;
  for (std::string_view bytes; !(bytes = take(chunk_bytes)).empty(); text += bytes)
    reckon(2 * bytes.size());
  return text;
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
