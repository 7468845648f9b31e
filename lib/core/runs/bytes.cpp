#include "core/runs/bytes.hpp"

#include <boost/crc.hpp>

namespace overfit::runs {

ByteWriter& ByteWriter::word(std::uint64_t value) {
  for (int i = 0; i < 8; ++i, value >>= 8U) bytes_ += static_cast<char>(value);
  return *this;
}

ByteWriter& ByteWriter::number(std::uint64_t value) {
  for (; value >= 128; value >>= 7U) bytes_ += static_cast<char>(value | 128U);
  bytes_ += static_cast<char>(value);
  return *this;
}

ByteWriter& ByteWriter::numbers(std::span<const std::uint64_t> values) {
  number(values.size());
  for (const std::uint64_t value : values) number(value);
  return *this;
}

ByteWriter& ByteWriter::text(std::string_view value) {
  number(value.size());
  bytes_ += value;
  return *this;
}

ByteWriter& ByteWriter::natural(const Integer& value) {
  const std::size_t size = value == 0 ? 0 : mpz_sizeinbase(value.get_mpz_t(), 256);
  number(size);
  bytes_.resize(bytes_.size() + size);
  mpz_export(bytes_.data() + bytes_.size() - size, nullptr, -1, 1, 0, 0, value.get_mpz_t());
  return *this;
}

std::string_view ByteReader::take(std::uint64_t size) {
  require_well_formed(size <= rest_.size());
  const std::string_view taken = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return taken;
}

std::uint64_t ByteReader::word() {
  const std::string_view bytes = take(8);
  std::uint64_t value = 0;
  for (int i = 7; i >= 0; --i) value = value << 8U | static_cast<unsigned char>(bytes[i]);
  return value;
}

std::uint64_t ByteReader::number() {
  std::uint64_t value = 0;
  for (unsigned shift = 0;; shift += 7) {
    const std::uint64_t byte = static_cast<unsigned char>(take(1)[0]);
    require_well_formed(shift < 63 || byte <= 1);
    value |= byte % 128 << shift;
    if (byte < 128) return value;
  }
}

std::uint64_t ByteReader::number_up_to(std::uint64_t most) {
  const std::uint64_t value = number();
  require_well_formed(value <= most);
  return value;
}

Numbers ByteReader::numbers() {
  Numbers values(number_up_to(rest_.size()));
  for (std::uint64_t& value : values) value = number();
  return values;
}

std::string_view ByteReader::text() { return take(number()); }

Integer ByteReader::natural() {
  const std::string_view digits = text();
  Integer value;
  mpz_import(value.get_mpz_t(), digits.size(), -1, 1, 0, 0, digits.data());
  return value;
}

std::uint64_t checksum(std::string_view bytes, std::uint64_t before) {
  constexpr std::uint64_t ones = ~std::uint64_t{0};
  // Boost takes the remainder to go on from with its bits reversed.
  std::uint64_t remainder = 0;
  for (unsigned bit = 0; bit < 64; ++bit) remainder = remainder << 1U | (~before >> bit & 1U);
  boost::crc_optimal<64, 0x42F0E1EBA9EA3693, ones, ones, true, true> crc(remainder);
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

}  // namespace overfit::runs
