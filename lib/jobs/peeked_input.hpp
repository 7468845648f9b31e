#pragma once

#include <fstream>
#include <istream>
#include <string>
#include <string_view>
#include <vector>

namespace overfit::jobs {

/// A file, or standard input for "-", whose first bytes can be seen before it is read. A pipe can
/// be neither opened twice nor rewound.
class PeekedInput : private std::streambuf {
 public:
  explicit PeekedInput(const std::string& path);

  [[nodiscard]] const std::string& name() const { return name_; }
  /// Valid until the stream is read.
  [[nodiscard]] std::string_view start() const { return {eback(), egptr()}; }
  [[nodiscard]] std::istream& stream() { return stream_; }

 private:
  int_type underflow() override;

  std::string name_;
  std::ifstream file_;
  std::streambuf* source_;
  std::vector<char> buffer_;
  std::istream stream_{this};
};

}  // namespace overfit::jobs
