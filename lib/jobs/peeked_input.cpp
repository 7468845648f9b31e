#include "jobs/peeked_input.hpp"

#include <iostream>

#include "exact/quote.hpp"
#include "io/read/source.hpp"
#include "overfit/exact/error.hpp"

namespace overfit::jobs {

PeekedInput::PeekedInput(const std::string& path)
    : name_(path == "-" ? "standard input" : path),
      file_(path == "-" ? std::ifstream() : reading::open_file(path)),
      source_(path == "-" ? std::cin.rdbuf() : file_.rdbuf()),
      buffer_(1U << 16U) {
  const pos_type origin = source_->pubseekoff(0, std::ios::cur, std::ios::in);
  PeekedInput::underflow();
  // What can be rewound is read directly, so that the reader learns its size and shows progress.
  if (origin != pos_type(-1) && source_->pubseekpos(origin, std::ios::in) == origin) {
    stream_.rdbuf(source_);
  }
}

PeekedInput::int_type PeekedInput::underflow() {
  char* const first = buffer_.data();
  try {
    setg(first, first, first + source_->sgetn(first, std::ssize(buffer_)));
  } catch (const std::ios::failure& failure) {
    throw InputError(printable(name_) + ": cannot be read: " + failure.code().message());
  }
  return gptr() == egptr() ? traits_type::eof() : traits_type::to_int_type(*gptr());
}

}  // namespace overfit::jobs
