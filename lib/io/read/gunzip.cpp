#include "io/read/gunzip.hpp"

#include <new>
#include <utility>

namespace overfit::reading {

Gunzip::Gunzip(const Input& input, std::string start, std::function<void(std::string&)> refill)
    : input_(input), packed_(std::move(start)), refill_(std::move(refill)) {
  constexpr int gzip_wrapper = 16;
  if (inflateInit2(&stream_, gzip_wrapper + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  take_packed();
}

Gunzip::~Gunzip() { inflateEnd(&stream_); }

void Gunzip::take_packed() {
  stream_.next_in = reinterpret_cast<Bytef*>(packed_.data());
  stream_.avail_in = packed_.size();
}

void Gunzip::append(std::string& to, std::size_t count) {
  to.resize(to.size() + count);
  stream_.next_out = reinterpret_cast<Bytef*>(&to[to.size() - count]);
  stream_.avail_out = count;
  while (stream_.avail_out > 0) {
    if (stream_.avail_in == 0) {
      packed_.clear();
      refill_(packed_);
      take_packed();
    }
    if (!in_member_ && stream_.avail_in == 0) break;
    if (!in_member_ && *stream_.next_in == 0) {  // Tapes and some copiers pad with zeros.
      ++stream_.next_in;
      --stream_.avail_in;
      continue;
    }
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status == Z_BUF_ERROR) input_.fail({"bad_gzip", "the gzip file is cut off"});
    if (status != Z_OK && status != Z_STREAM_END) {
      input_.fail({"bad_gzip",
                   "the gzip file is damaged: {reason}",
                   {{"reason", stream_.msg != nullptr ? stream_.msg : zError(status)}}});
    }
    in_member_ = status == Z_OK;
    if (!in_member_) inflateReset(&stream_);
  }
  to.resize(to.size() - stream_.avail_out);
}

}  // namespace overfit::reading
