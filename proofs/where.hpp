#pragma once

#include <fmt/format.h>

#include <string>

#include "proofs/claim.hpp"

template <>
struct fmt::formatter<overfit::Rational> : fmt::formatter<std::string> {
  auto format(const overfit::Rational& value, format_context& context) const {
    return formatter<std::string>::format(value.get_str(), context);
  }
};

namespace overfit::proofs {

/// Describes a case on demand. It refers to its arguments: use it within one statement, or give it
/// only named variables.
template <typename... Values>
[[nodiscard]] auto where(const char* pattern, const Values&... values) {
  return [pattern, &values...] {
    return Case{fmt::vformat(pattern, fmt::make_format_args(values...))};
  };
}

}  // namespace overfit::proofs
