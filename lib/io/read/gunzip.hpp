// The bytes inside a gzip file of one member or several, by zlib.
#pragma once

#include <zlib.h>

#include <cstddef>
#include <functional>
#include <string>

#include "io/read/input.hpp"

namespace overfit::reading {

class Gunzip {
 public:
  /// `start` is the file's first bytes. `refill` puts the next ones in its string, or none at the
  /// end.
  Gunzip(const Input& input, std::string start, std::function<void(std::string&)> refill);
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;
  ~Gunzip();

  /// Appends `count` bytes, or fewer at the end. Throws InputError for a damaged or cut file.
  void append(std::string& to, std::size_t count);

 private:
  void take_packed();

  const Input& input_;
  std::string packed_;
  std::function<void(std::string&)> refill_;
  z_stream stream_{};
  bool in_member_ = true;
};

}  // namespace overfit::reading
