#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

namespace overfit::test {

/// A .npy file of version 1 with these elements, in the byte order that `type` starts with.
template <typename Element>
std::string npy_file(const std::string& type, bool by_column, const std::string& shape,
                     const std::vector<Element>& elements) {
  const std::string header = "{'descr': '" + type +
                             "', 'fortran_order': " + (by_column ? "True" : "False") +
                             ", 'shape': " + shape + ", }\n";
  std::string file =
      std::string("\x93NUMPY\1") + '\0' + static_cast<char>(header.size()) + '\0' + header;
  for (const Element element : elements) {
    std::uint64_t bits = 0;
    if constexpr (std::is_same_v<Element, double>) {
      bits = std::bit_cast<std::uint64_t>(element);
    } else if constexpr (std::is_same_v<Element, float>) {
      bits = std::bit_cast<std::uint32_t>(element);
    } else {
      bits = static_cast<std::make_unsigned_t<Element>>(element);
    }
    for (std::size_t at = 0; at < sizeof element; ++at) {
      file += static_cast<char>(bits >> 8 * (type[0] == '>' ? sizeof element - 1 - at : at));
    }
  }
  return file;
}

inline std::string joined_lines(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  return text;
}

}  // namespace overfit::test
