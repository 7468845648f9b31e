// Values as bytes that mean the same on every machine, for checkpoints and for messages.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "overfit/exact/error.hpp"
#include "overfit/exact/numbers.hpp"

namespace overfit::runs {

using Numbers = std::vector<std::uint64_t>;

/// Bytes that no writer of this release makes.
class MalformedBytes : public InputError {
 public:
  MalformedBytes() : InputError("the saved work is malformed") {}
};

inline void require_well_formed(bool sound) {
  if (!sound) throw MalformedBytes();
}

class ByteWriter {
 public:
  /// Eight bytes, the lowest first.
  ByteWriter& word(std::uint64_t value);
  /// Seven bits to a byte, the lowest first. The top bit is set in each byte but the last.
  ByteWriter& number(std::uint64_t value);
  /// Their count, then each.
  ByteWriter& numbers(std::span<const std::uint64_t> values);
  /// Its length, then its bytes.
  ByteWriter& text(std::string_view value);
  /// As a text of its digits in base 256, the lowest first. Requires value >= 0.
  ByteWriter& natural(const Integer& value);

  [[nodiscard]] std::string take() { return std::move(bytes_); }

 private:
  std::string bytes_;
};

/// Reads what a ByteWriter wrote, or throws MalformedBytes. The bytes must outlive it.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  std::uint64_t word();
  std::uint64_t number();
  std::uint64_t number_up_to(std::uint64_t most);
  Numbers numbers();
  std::string_view text();
  Integer natural();

  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  std::string_view take(std::uint64_t size);

  std::string_view rest_;
};

/// CRC-64/XZ. `before` is the checksum of the bytes that came before these.
[[nodiscard]] std::uint64_t checksum(std::string_view bytes, std::uint64_t before = 0);

}  // namespace overfit::runs
